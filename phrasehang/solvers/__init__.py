"""The strategies, each in its file, and the engine behind the strongest."""
