"""The studies for the lesson on loss."""
