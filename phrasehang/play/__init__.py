"""A person's games, with no screen. The terminal and the browser draw what these give them."""
