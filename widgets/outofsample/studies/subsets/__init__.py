"""The studies for the lesson on subset search."""
