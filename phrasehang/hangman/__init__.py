"""The referee: rules, boards and games."""
