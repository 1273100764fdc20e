"""The screen on which the solver plays."""
