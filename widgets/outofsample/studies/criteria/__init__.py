"""The studies for the lesson on criteria."""
