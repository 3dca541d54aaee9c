"""Marks and figures that several lessons use."""
