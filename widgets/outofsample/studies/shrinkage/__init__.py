"""The studies for the lesson on shrinkage."""
