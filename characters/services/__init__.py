"""The only code that writes characters."""
