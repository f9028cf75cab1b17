"""Set-up, the rules pages, and publishing."""
