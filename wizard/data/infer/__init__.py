"""What each column is: the `evidence` is gathered once, and the table of `rules` judges it."""
