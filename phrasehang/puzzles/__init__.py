"""What there is to play: packs, generators, levels and the daily puzzle."""
