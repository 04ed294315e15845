"""What the clusters are like, and how other variables relate to them."""
