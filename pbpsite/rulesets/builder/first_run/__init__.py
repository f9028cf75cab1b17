"""From an owner's answers to a few questions, to a game that can be played."""
