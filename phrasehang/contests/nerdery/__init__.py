"""The Nerdery tournament."""
