"""Sheets laid out for a page."""
