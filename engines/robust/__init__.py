"""The robust mixture."""
