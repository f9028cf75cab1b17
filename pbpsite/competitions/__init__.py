"""Ladders and tournaments. Battles know nothing of them."""
