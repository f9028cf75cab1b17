"""The only code that writes purses and ledgers."""
