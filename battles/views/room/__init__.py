"""The battle room."""
