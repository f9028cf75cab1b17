"""Everything that changes an account or a community."""
