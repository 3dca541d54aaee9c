"""Bundled data sets, simulated scenarios and the reading of users' files."""
