"""What the lessons plot: pure functions of frozen settings, behind one bounded cache.

A folder or module with a lesson's name serves that lesson. The other modules serve several.
"""
