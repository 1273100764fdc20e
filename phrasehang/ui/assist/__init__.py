"""The screens for a secret that the program never sees."""
