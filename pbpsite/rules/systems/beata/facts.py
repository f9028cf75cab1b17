"""The three lines that close a forum post. Log lines carry them, and the post gathers them up."""

TYPE, DAMAGE, EFFECT = "Attack Type", "Damage", "Special Effect"
LABELS = (TYPE, DAMAGE, EFFECT)
