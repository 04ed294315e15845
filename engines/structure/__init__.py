"""Are the groups real? Classes with no gap between them are merged, and scattered outliers set aside."""
