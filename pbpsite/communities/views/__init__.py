"""Pages for accounts and communities."""
