"""The `pbp-rules/1` format: its parts, and the file that holds them."""
