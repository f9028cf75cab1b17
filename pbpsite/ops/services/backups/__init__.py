"""Backing up a whole site, and restoring it."""
