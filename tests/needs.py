"""What some tests need from the machine. They skip without it, except in CI."""

import os

import pytest


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
