"""Read a file, find the table, type the columns, apply edits, encode."""
