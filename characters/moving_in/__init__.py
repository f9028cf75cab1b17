"""Bringing a forum's characters in all at once, and handing each to its player."""
