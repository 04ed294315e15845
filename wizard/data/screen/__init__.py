"""Things in a table that would mislead the analysis."""
