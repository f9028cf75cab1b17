"""The pages of the shop and of trades."""
