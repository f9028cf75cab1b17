"""Pages for communities and their members."""
