"""Notices, and the e-mails and Discord posts that carry them off the site."""
