"""A forum's own specials, items and spells, built from blocks that the engine applies."""
