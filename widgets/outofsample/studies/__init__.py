"""What the lessons plot: pure functions of frozen settings, behind one bounded cache."""
