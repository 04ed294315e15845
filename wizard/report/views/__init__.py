"""A state or a walk as blocks. `sections` lists them all."""
