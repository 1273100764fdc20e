"""Strategies, which turn a board into a move, and the tools that read their beliefs."""
