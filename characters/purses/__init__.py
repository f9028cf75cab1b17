"""Counters such as gold and experience, the ledger of all that characters gain and spend, and growth."""
