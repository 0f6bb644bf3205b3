"""Sets the process up, reads the submission, and hands over to the runner."""

from __future__ import annotations

import os
import signal
import sys
from types import ModuleType

from .channel import Channel, leave
from .confine import become_user, memory_bounded
from .lacks import notice_missing_data
from .project import HOME
from .runner import Runner
from .seal import Seal
from .submission import Job, Submission


def main(driver: list[ModuleType]) -> None:
    channel = Channel()
    setup = channel.ask({"done": {}})
    # Python would raise this in student code, though it comes from outside.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    set_variables()
    notice_missing_data()
    sys.path = [entry for entry in setup["path"] if os.path.exists(entry)]
    if setup["uid"] is not None:
        become_user(setup["uid"])
    job = channel.ask(
        {"done": {"unreadable": [entry for entry in sys.path if not os.access(entry, os.R_OK)]}}
    )
    job["isolated"] = setup["isolated"]
    inspect(channel, job, Seal(driver)).serve()


def set_variables() -> None:
    os.environ.clear()
    home = os.path.abspath(HOME)
    # Libraries look these up, and find no user database in a sandbox.
    os.environ.update(HOME=home, USERPROFILE=home, USER="student")
    os.environ["TZ"] = "UTC"
    # One thread keeps numpy's address space small.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"


def inspect(channel: Channel, job: Job, seal: Seal) -> Runner:
    """Tell the host what the submission's syntax says, and end there if it cannot be run."""
    try:
        with memory_bounded(job["memoryMiB"]):
            submission = Submission(channel, job)
            inspection = submission.inspection()
    except MemoryError:
        channel.send({"tooComplex": True})
        leave()
    if submission.refusal is not None:
        channel.send({"done": inspection})
        leave()
    runner = Runner(channel, job, submission, seal)
    channel.send({"done": inspection})
    return runner
