"""The forms of a character's life."""
