"""What a user has stored."""
