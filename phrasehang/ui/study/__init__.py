"""Going through a vocabulary list."""
