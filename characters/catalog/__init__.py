"""The items, spells, moves and NPCs of a community."""
