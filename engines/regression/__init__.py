"""Lines, curves and broken lines."""
