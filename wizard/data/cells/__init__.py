"""What a cell says: a number, an answer, or that there is none."""
