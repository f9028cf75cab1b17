"""Battles in words, for a room or a post."""
