"""Who may do what in a battle. Nothing here writes."""
