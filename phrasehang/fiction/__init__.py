"""Fiction: Wordle with exactly one lie in every clue."""
