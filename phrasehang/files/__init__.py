"""People's files, as they really save them: formats, and the roles of their columns."""
