"""The only code that writes battles. Each service is one transaction, and says no with `Refusal`."""
