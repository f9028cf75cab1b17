"""Moves that are made without a person at hand: standing orders, moves left in advance, and tactics."""
