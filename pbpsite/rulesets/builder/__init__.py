"""The pages on which an owner makes and tries their own rules."""
