"""Accounts, communities, roles and notices."""
