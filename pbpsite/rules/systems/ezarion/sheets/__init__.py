"""A character's sheet, and the tables that it picks from."""
