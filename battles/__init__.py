"""Battle rooms, their logs and the tools that keep them moving."""
