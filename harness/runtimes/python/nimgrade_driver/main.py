"""Sets the process up, reads the submission, and hands over to the runner."""

from __future__ import annotations

import os
import sys

from .channel import Channel, leave
from .confine import become_user
from .runner import Runner
from .submission import Submission


def main() -> None:
    channel = Channel()
    setup = channel.ask({"done": {}})
    os.environ.clear()
    # Libraries look these up, and find no user database in a sandbox.
    os.environ.update(HOME=os.getcwd(), USERPROFILE=os.getcwd(), USER="student")
    # One thread keeps numpy's address space small.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.path = [entry for entry in setup["path"] if os.path.exists(entry)]
    if setup["uid"] is not None:
        become_user(setup["uid"])
    job = channel.ask(
        {"done": {"unreadable": [entry for entry in sys.path if not os.access(entry, os.R_OK)]}}
    )
    submission = Submission(channel, job)
    channel.send({"done": submission.inspection()})
    if submission.refusal is not None:
        leave()
    Runner(channel, job, submission).serve()
