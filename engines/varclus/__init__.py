"""Clusters of variables."""
