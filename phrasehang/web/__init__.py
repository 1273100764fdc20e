"""The browser's server and pages, over `play`."""
