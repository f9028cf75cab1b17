"""A GM's tools, and the requests that wait for a decision."""
