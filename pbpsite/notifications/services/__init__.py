"""Everything that writes or sends a notice."""
