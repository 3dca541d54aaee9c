"""The studies for the lesson on the bootstrap."""
