"""The studies for the lesson on tests after selection."""
