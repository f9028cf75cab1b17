"""Pages of ladders and tournaments."""
