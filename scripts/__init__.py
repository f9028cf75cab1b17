"""What developers run. The Python behind a script is in a package beside it."""
