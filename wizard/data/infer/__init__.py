"""What each column is, and which rows sum up others."""
