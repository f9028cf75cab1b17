"""Forms for communities and their members."""
