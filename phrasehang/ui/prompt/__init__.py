"""The main prompt and its menu."""
