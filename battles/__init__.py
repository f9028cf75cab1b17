"""Battle rooms, their logs and the GM tools."""
