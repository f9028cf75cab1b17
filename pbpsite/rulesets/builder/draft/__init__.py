"""A draft as the builder sees it: where its parts are, what they say, and how they change."""
