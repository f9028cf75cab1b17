"""The only code that writes the catalog."""
