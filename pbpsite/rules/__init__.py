"""The battle engine and the rule systems. Pure: no Django, clock, database or global random source."""
