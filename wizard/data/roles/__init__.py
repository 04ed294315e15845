"""Which columns define the groups: one family of measurements or answers. The rest describe them."""
