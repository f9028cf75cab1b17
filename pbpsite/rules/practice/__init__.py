"""Battles that no person plays: scenarios and random play."""
