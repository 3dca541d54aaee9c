"""The studies for the lesson on cross-validation."""
