"""Everything that changes a community or its members."""
