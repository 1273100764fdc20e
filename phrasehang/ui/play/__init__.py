"""The screens on which a person guesses."""
