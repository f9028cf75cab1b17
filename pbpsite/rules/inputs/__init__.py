"""Declared inputs: the fields of sheets, settings, actions and catalog entries."""
