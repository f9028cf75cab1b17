"""How a system describes itself: its wording and layout, its rules page and its demo."""
