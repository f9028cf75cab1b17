"""The community's shop, and trade between players."""
