"""A GM's tools, and the forms for using a power or ruling on a request."""
