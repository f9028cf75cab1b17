"""Pictures for the demo, drawn from plain shapes."""
