"""Sheets and catalogs as files and forum text, going out and coming in."""
