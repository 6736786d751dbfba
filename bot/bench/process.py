"""What is known of the measuring process: its memory, and whether the bot logged a fault in it."""

import asyncio
import logging
import re
import sys
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TextIO

from bot.settings import HostError

Figures = dict[str, float]
Benchmark = Callable[..., Coroutine[Any, Any, Figures]]


class _ErrorCounter(logging.StreamHandler[TextIO]):
    seen = 0

    def emit(self, record: logging.LogRecord) -> None:
        self.seen += 1
        super().emit(record)


@contextmanager
def failing_on_logged_errors() -> Iterator[None]:
    """The bot carries on after a fault, and a move whose picture failed would look cheap."""
    faults = _ErrorCounter()
    faults.setLevel(logging.ERROR)
    logging.root.addHandler(faults)
    try:
        yield
    finally:
        logging.root.removeHandler(faults)
    if faults.seen:
        raise HostError(f"The bot logged {faults.seen} faults, above, so its figures would mean nothing.")


def in_own_process(benchmark: Benchmark, *arguments: Any) -> Figures:
    """Run it in a new process, so that the peak of memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(in_this_process, benchmark, *arguments).result()


def in_this_process(benchmark: Benchmark, *arguments: Any) -> Figures:
    with failing_on_logged_errors():
        return asyncio.run(benchmark(*arguments))


def peak_mb(key: str) -> Figures:
    """The most memory that the process has used, where the system tells."""
    # On Linux, getrusage would count the memory of whatever started this process.
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text()):
            return {key: round(int(found[1]) * 1024 / 1e6)}
    if sys.platform == "darwin":
        import resource

        return {key: round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6)}
    return {}
