"""Pages that span the apps: the front page, the GM desk, help, moderation and data export."""
