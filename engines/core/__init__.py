"""What several engines need, each written once."""
