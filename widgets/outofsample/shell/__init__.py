"""The ways in: the command, the served page, the notebook and the export."""
