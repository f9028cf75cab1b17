"""The benchmark that scripts/benchmark runs against real servers."""
