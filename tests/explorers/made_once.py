"""Each explorer, made once for all the tests that only read it."""

from functools import cache

from helpers import explorers


@cache
def made(name):
    return getattr(explorers, name)()
