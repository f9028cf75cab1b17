"""What every request may write: the counts behind rate limits, and the forms that have been sent."""
