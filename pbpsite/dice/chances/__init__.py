"""The arithmetic of exact odds and of fairness."""
