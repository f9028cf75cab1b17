"""How a community and its characters look: pictures, emblems, themes and formatted text."""
