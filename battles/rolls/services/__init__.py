"""Everything that writes a roll."""
