"""Formulas: the dice notation with names, comparisons and look-ups, checked once and run often."""
