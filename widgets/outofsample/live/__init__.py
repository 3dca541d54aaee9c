"""Figures, frames, scenes and questions: all that a lesson needs, in a notebook too."""
