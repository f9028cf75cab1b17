"""Pages of characters."""
