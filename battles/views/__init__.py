"""Pages about battles."""
