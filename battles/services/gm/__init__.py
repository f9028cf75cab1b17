"""What a GM does to a battle, or players do by consent."""
