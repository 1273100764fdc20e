"""Results as tables for a person, or as JSON."""
