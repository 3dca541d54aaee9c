"""Answers to questions whose choices lie in order."""

from collections.abc import Sequence


def one_of_three(choices: Sequence[str], *, first: object, last: object) -> str:
    """The first or the last choice if its condition holds, and otherwise the middle one."""
    if first:
        return choices[0]
    return choices[2] if last else choices[1]
