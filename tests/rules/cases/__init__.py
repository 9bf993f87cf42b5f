"""Requests with right answers, worked out by enumeration and with icepool."""

import json
from pathlib import Path


def load(name):
    lines = (Path(__file__).parent / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def only(reply, expected):
    """The reply less the keys that the case does not mention, at any depth."""
    if isinstance(expected, dict):
        return {key: only(reply[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(reply) == len(expected):
        return [only(*pair) for pair in zip(reply, expected, strict=True)]
    return reply
