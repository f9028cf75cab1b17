"""People: signing up, signing in and getting back in."""
