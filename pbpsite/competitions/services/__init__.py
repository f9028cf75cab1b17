"""Every write takes the community's lock first, as a battle's does, so each happens once."""
