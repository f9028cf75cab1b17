"""Looking after a whole site: backing it up, restoring it and auditing it."""
