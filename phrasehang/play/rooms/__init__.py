"""A room: everyone races on the same puzzle, each in a game of their own."""
