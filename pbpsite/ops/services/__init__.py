"""What running a site writes: its keys, its signs of life, and the clearing out of old rows."""
