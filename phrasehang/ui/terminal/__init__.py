"""Styled text, prompts, full screens and progress bars."""
