"""The builder's forms."""
