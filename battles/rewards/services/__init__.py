"""The only code that writes rewards and loot tables."""
