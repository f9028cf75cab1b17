"""Play without a person at hand: tactics, moves left in advance, and simulation."""
