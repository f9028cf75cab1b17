"""Battles and rules in words, for a room, a post or a rules page."""
