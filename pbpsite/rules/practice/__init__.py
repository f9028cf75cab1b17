"""Battles that no person plays: scenarios, demos and automatic play."""
