"""From a rule set's text to formulas that can be run, with every fault found on the way."""
