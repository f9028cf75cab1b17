"""Rewards for a battle or a thread, NPCs' drops and loot tables."""
