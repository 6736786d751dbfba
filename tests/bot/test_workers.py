"""Jobs in a worker process."""

import asyncio
import os
import subprocess
import sys
import threading

import pytest

import rules
from bot.worker_process import NICENESS, WorkerFailed, WorkerTimedOut
from bot.workers import ProcessWorker

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These use POSIX priorities and signals.")

FOR_EVER = (exec, "import time; time.sleep(600)")


@pytest.fixture
async def worker():
    worker = ProcessWorker("test", seconds=60)
    yield worker
    await worker.stop()


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def test_jobs_share_one_process_of_low_priority_which_ends_at_stop(worker):
    pid = await worker.run(os.getpid)
    assert await worker.run(print, "This is not a result.") is None
    with pytest.raises(rules.Refused, match="no game called"):
        await worker.run(rules.load, "chess")
    with pytest.raises(TypeError, match="pickle"):
        await worker.run(threading.Lock)

    assert await worker.run(os.getpid) == pid != os.getpid()
    assert await worker.run(os.nice, 0) == min(os.nice(0) + NICENESS, 19)
    await worker.stop()
    assert not is_running(pid)


async def test_a_process_that_dies_fails_only_its_own_job(worker):
    died, after = await asyncio.gather(worker.run(os._exit, 3), worker.run(abs, -1), return_exceptions=True)
    assert (type(died), after) == (WorkerFailed, 1)
    assert "code 3" in str(died)


async def test_a_job_that_hangs_is_ended(worker):
    pid = await worker.run(os.getpid)
    worker.seconds = 0.05
    with pytest.raises(WorkerTimedOut):
        await worker.run(*FOR_EVER)
    assert not is_running(pid)

    worker.seconds = 60
    assert await worker.run(abs, -1) == 1


async def test_a_cancelled_job_does_not_hold_up_the_next(worker):
    await worker.run(os.getpid)
    job = asyncio.create_task(worker.run(*FOR_EVER))
    await asyncio.sleep(0.05)
    job.cancel()
    assert await asyncio.wait_for(worker.run(abs, -1), 30) == 1


def test_a_busy_process_does_not_outlive_a_bot_that_is_killed():
    kill_parent = "import os, time; os.kill(os.getppid(), 9); time.sleep(600)"
    host = f"from bot.worker_process import WorkerProcess; WorkerProcess().call(exec, [{kill_parent!r}], 600)"
    # The worker shares this pipe, so the call returns only when both have gone.
    ended = subprocess.run([sys.executable, "-c", host], stderr=subprocess.PIPE, timeout=60)
    assert (ended.returncode, ended.stderr) == (-9, b"")
