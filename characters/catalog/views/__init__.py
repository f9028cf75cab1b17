"""Pages of the catalog and the bestiary."""
