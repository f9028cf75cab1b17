"""The endpoints, and the page where a member keeps their tokens."""
