"""The JSON API for forum bots. It loads, checks and writes through the same code as the pages."""
