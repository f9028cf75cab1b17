"""A battle's state, and the mechanisms by which every system changes it."""
