"""Checks of how far a clustering can be trusted.

Throughout, `values` (n, p) are scaled with NaN for missing, `codes` (n, q) have -1 for missing, either may have no
columns, `labels` (n,) run from 0 with -1 for a row in no cluster, and a weight counts as that many rows.
"""
