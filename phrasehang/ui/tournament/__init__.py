"""The screens of the tournament."""
