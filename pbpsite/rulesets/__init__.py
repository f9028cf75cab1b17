"""The rules that a community plays by, and their pages."""
