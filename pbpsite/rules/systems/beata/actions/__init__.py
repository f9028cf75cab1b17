"""What a fighter can do, and when it is on offer."""
