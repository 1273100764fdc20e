"""Everything a person sees: the REPL, its screens and the reports."""
