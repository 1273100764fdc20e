"""Hangbot's game over HTTP."""
