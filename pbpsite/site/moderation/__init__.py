"""The administrator takes abusive text out of sight, visibly, and can put it back."""
