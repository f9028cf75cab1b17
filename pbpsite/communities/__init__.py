"""Communities, their members and invitations, and who may read what."""
