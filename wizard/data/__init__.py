"""Read a file, find the table, type the columns, apply edits, encode."""

import os

# Arrow's allocator would reserve a gigabyte of address space at once, which is half of a 2 GB cap.
os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "32MiB")
