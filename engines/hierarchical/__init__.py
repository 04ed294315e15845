"""Hierarchical clustering: distances, linkages, cuts and the statistics of each merge."""
