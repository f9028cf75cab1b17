"""Dice notation, provably fair dice, receipts and odds."""
