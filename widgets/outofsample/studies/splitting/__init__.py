"""The studies for the lesson on the cost of choosing."""
