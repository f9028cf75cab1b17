"""Adding to a battle's log, and keeping what follows from it in step."""
