"""Figures drawn in terminal cells."""
