"""The only code that writes prices and trades."""
