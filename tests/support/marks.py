"""Splits a test's cases between the usual run and the long one."""

import pytest


def long(*values, **options):
    return pytest.param(*values, marks=pytest.mark.long, **options)


def dealt_both_ways(cases):
    """Each case with each way of dealing. The usual run takes the two ways in turn, and the long run all."""
    return [
        pytest.param(case, dealing) if number % 2 == turn else long(case, dealing)
        for number, case in enumerate(cases)
        for turn, dealing in enumerate(["server", "table"])
    ]
