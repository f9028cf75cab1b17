"""The roller, permalinks, badges and verification."""
