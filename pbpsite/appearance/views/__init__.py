"""The appearance settings page, and the pictures and stylesheets that pages load."""
