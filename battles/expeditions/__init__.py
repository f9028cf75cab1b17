"""Battles in a row, through which a party carries its pools and conditions until it rests."""
