"""Checking a pasted post against the rolls that it cites."""
