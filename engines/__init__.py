"""Numerics: arrays and a seed in, frozen dataclasses out. Nothing here prints, reads a file or words a message."""
