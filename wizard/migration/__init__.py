"""What earlier releases stored, turned on reading into what this one would have stored. Plain data in and out."""
