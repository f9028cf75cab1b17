"""The pages of purses."""
