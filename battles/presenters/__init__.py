"""A battle laid out for a page, a post or a file."""
