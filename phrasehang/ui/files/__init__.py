"""Questions about a user's file."""
