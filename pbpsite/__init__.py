"""A companion site for play-by-post role-playing forums."""
