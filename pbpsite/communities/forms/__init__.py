"""Forms for accounts and communities."""
