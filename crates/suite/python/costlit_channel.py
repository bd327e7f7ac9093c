"""The conversation with costlit: a line of JSON each way."""

from __future__ import annotations

import json
import os
import sys
from typing import Any, BinaryIO


class Channel:
    def __init__(self, requests: BinaryIO) -> None:
        self.requests = requests

    def receive(self) -> Any:
        """The next message, or None when costlit has gone."""
        try:
            line = self.requests.readline()
        except ConnectionError:
            return None
        return json.loads(line) if line else None

    def send(self, message: object) -> None:
        sys.stdout.flush()
        sys.stderr.flush()
        data = json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n"
        with open(self.requests.fileno(), "wb", closefd=False) as replies:
            replies.write(data)


def to_wire(text: str | os.PathLike[str]) -> str:
    """Paths and variables need not be UTF-8, so each of their bytes travels as one character."""
    return os.fsencode(text).decode("latin-1")


def from_wire(text: str) -> str:
    return os.fsdecode(text.encode("latin-1"))


def explain(error: BaseException) -> str:
    """The traceback, without the helper's own frames."""
    import traceback  # Slow to import, and only a failure needs it.

    frames = traceback.extract_tb(error.__traceback__)
    lines = traceback.format_list(
        [frame for frame in frames if frame.filename[0] != "<"]
    )
    return "".join(lines + traceback.format_exception_only(type(error), error)).rstrip()
