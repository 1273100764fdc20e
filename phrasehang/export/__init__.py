"""The game and its lessons as files that need no server. Python compiles, and a page plays."""
