"""What every page needs, whatever it is about: middleware, errors, limits, forms and tags."""
