"""A battle under a rule set."""
