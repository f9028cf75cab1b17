"""Fields, widgets and safeguards for the forms of any app."""
