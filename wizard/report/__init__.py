"""What a walk found, as sections for screens and reports, and as files."""
