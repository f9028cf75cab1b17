"""Rolls laid out for a page, a picture, a post or a file."""
