"""A Python process of low priority that runs one job at a time. `workers.ProcessWorker` is the way to use it.

`multiprocessing` will not do: it cannot end one job that hangs, and it runs the host's main script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread, Timer
from typing import IO, Any, TypeVar

T = TypeVar("T")

NICENESS = 10
"""Against other work it gets a tenth of a core. With less, a busy host would make healthy jobs time out."""


class WorkerFailed(Exception):
    """The process gave no result. The next job gets a new one."""


class WorkerTimedOut(WorkerFailed):
    pass


class WorkerProcess:
    def __init__(self) -> None:
        start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", start, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            )
        except OSError as error:
            raise WorkerFailed(f"A worker process could not be started: {error}") from error
        assert self._process.stdin and self._process.stdout
        self._jobs, self._results = self._process.stdin, self._process.stdout
        self._is_overdue = False
        if sys.platform != "win32":
            with suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, own + NICENESS)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, work: Callable[..., T], arguments: Sequence[Any], seconds: float) -> T:
        """Blocks until the job is done, and raises what it raised."""
        job = pickle.dumps((work, arguments))
        timer = Timer(seconds, self._time_out)
        timer.daemon = True
        timer.start()
        try:
            _send(self._jobs, job)
            reply = pickle.load(self._results)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            if self._is_overdue:
                raise WorkerTimedOut(f"A worker process took over {seconds:g} s, and was ended.") from None
            raise WorkerFailed(f"A worker process died, with code {self._process.returncode}.") from None
        finally:
            timer.cancel()
        result: T
        result, error = pickle.loads(reply)
        if error:
            raise error
        return result

    def kill(self) -> None:
        """Any thread may call this. A `call` in progress then raises WorkerFailed."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # Leaving it closes the pipes and waits for the process.
            pass
        self._process.wait()

    def _time_out(self) -> None:
        self._is_overdue = True
        self.kill()


def _send(pipe: IO[bytes], message: bytes) -> None:
    """Pickled twice, so that a message that cannot be read does not spoil the next."""
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """The process's own main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches it too, but the bot decides when it ends.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a job prints must not be taken for its result.
    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_read_jobs, args=[jobs], daemon=True).start()
    while True:
        try:
            work, arguments = pickle.loads(jobs.get())
            reply = pickle.dumps((work(*arguments), None))
        except Exception as error:
            error.add_note(f"In the worker process:\n{traceback.format_exc()}")
            reply = pickle.dumps((None, error))
        _send(results, reply)


def _read_jobs(jobs: SimpleQueue[bytes]) -> None:
    """The pipe closes however the bot ends, so the process never outlives it, even in the middle of a job."""
    try:
        with os.fdopen(os.dup(0), "rb") as pipe:
            while True:
                jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)
