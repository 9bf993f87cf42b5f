"""Finishing properly after Ctrl-C, a request to terminate or a closed terminal."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Windows's CTRL_CLOSE_EVENT. Logging off and shutting down have higher numbers.
WINDOW_CLOSED = 2


@contextmanager
def until_stopped(finish: Callable[[], None]) -> Iterator[None]:
    """Run a block until a signal ends it, and then `finish`, which no signal interrupts."""
    # Under nohup, a closed terminal is meant to be ignored.
    heeded = [
        each
        for each in signal.Signals
        if each.name in NAMES and signal.getsignal(each) != signal.SIG_IGN
    ]
    stopping = False

    def interrupt(*_: object) -> None:
        nonlocal stopping
        if not stopping:
            stopping = True
            raise KeyboardInterrupt

    if sys.platform == "win32":
        # Windows ends the process as soon as this returns, before Python would see a signal.
        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def on_close(event: int) -> bool:
            if event >= WINDOW_CLOSED:
                finish()
            return False

        ctypes.windll.kernel32.SetConsoleCtrlHandler(on_close, True)

    try:
        with suppress(KeyboardInterrupt):
            for each in heeded:
                signal.signal(each, interrupt)
            yield
    finally:
        stopping = True
        finish()
