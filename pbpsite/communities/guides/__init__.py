"""Help and rules pages."""
