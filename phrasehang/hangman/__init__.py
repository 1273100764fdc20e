"""The referee and its puzzles: rules, games, boards, generators and packs."""
