"""Splits a test's cases between the usual run and the long one."""

import pytest


def long(*values, **options):
    return pytest.param(*values, marks=pytest.mark.long, **options)


def dealt_both_ways(cases):
    """Each case with each way of dealing. The usual run has the first two, one each way, and the long all."""
    return [
        pytest.param(case, dealing) if number == turn else long(case, dealing)
        for number, case in enumerate(cases)
        for turn, dealing in enumerate(["server", "table"])
    ]


def one_and_the_rest_long(cases, usual=0):
    return [case if number == usual else long(case) for number, case in enumerate(cases)]
