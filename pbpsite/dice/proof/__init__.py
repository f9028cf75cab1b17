"""Signed receipts, streams and battle logs, and how they are checked."""
