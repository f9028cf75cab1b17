"""Live cards: pictures of a sheet or a battle, for forums, that keep themselves up to date."""
