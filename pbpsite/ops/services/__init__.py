"""What running a site writes: migrations, keys, backups, signs of life, and clearing out old rows."""
