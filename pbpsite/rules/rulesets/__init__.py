"""A forum's own rules as data, and the one system that plays any of them. Start at `library`."""
