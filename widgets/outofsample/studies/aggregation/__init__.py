"""The studies for the lesson on combining learners."""
