"""People's files, as they really save them: bytes to lines, lines to entries, entries to use."""
