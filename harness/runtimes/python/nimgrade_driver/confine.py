"""The limits that a process can put on itself. Each is set where the system has it."""

from __future__ import annotations

import _thread
import mmap
import os
import re
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from .lacks import replace_thread_starters

MIB = 1024 * 1024
# For libraries that student code imports late.
SPARE_MIB = 64
# Opened up once student code has run out of memory, so that the driver can still reply.
RESERVE_MIB = 32
MAX_THREADS = 64

# By machine: the audit code of the architecture, the number of `clone`, and the calls to refuse:
# fork and vfork where they exist, socket, memfd_create, shmget, msgget and io_uring_setup.
SYSTEM_CALLS = {
    "x86_64": (0xC000003E, 56, (57, 58, 41, 319, 29, 68, 425)),
    "aarch64": (0xC00000B7, 220, (198, 279, 194, 186, 425)),
}


def _set_limit(name: str, soft: int, hard: int | None = None) -> None:
    with suppress(ImportError, AttributeError, ValueError, OSError):
        import resource

        kind = getattr(resource, name)
        resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1] if hard is None else hard))


def become_user(uid: int) -> None:
    os.chown(".", uid, uid)
    os.setgroups([])
    os.setgid(uid)
    os.setuid(uid)


def confine(memory_mib: int, output_bytes: int, isolated: bool) -> int:
    """Set the limits, and return the ceiling that `open_reserve` takes."""
    if sys.platform == "emscripten":
        # The host sets them.
        return 0
    _cap_threads()
    file_bytes = output_bytes + 8 * MIB
    _set_limit("RLIMIT_CORE", 0, 0)
    _set_limit("RLIMIT_FSIZE", file_bytes, file_bytes)
    _set_limit("RLIMIT_NOFILE", 128, 128)
    if not _refuse_system_calls():
        # This counts threads too and, outside a sandbox, all of the user's other processes.
        most = 8 if isolated else 0
        _set_limit("RLIMIT_NPROC", most, most)
    elif isolated and _counts_sandboxes_apart():
        _set_limit("RLIMIT_NPROC", 2 * MAX_THREADS, 2 * MAX_THREADS)
    if sys.platform != "linux":
        return 0
    limit = (_mapped_mib() + memory_mib + SPARE_MIB) * MIB
    _set_limit("RLIMIT_AS", limit, limit + RESERVE_MIB * MIB)
    return limit + RESERVE_MIB * MIB


@contextmanager
def memory_bounded(memory_mib: int) -> Iterator[None]:
    """Bound the memory for a while, as for parsing. Installed packages, which come later, may need more."""
    if sys.platform != "linux":
        yield
        return
    _set_limit("RLIMIT_AS", (_mapped_mib() + 2 * (memory_mib + SPARE_MIB)) * MIB)
    try:
        yield
    finally:
        import resource

        _set_limit("RLIMIT_AS", resource.getrlimit(resource.RLIMIT_AS)[1])


def _cap_threads() -> None:
    """The system's own limit on threads does not bind root, and without one a loop starves the machine."""
    running: set[object] = set()

    def capped(start: Callable[..., object]) -> Callable[..., object]:
        def start_if_few(function: Callable[..., object], *args: object, **options: object) -> object:
            def run(*its_args: object, **its_options: object) -> None:
                try:
                    function(*its_args, **its_options)
                finally:
                    running.discard(run)

            if len(running) >= MAX_THREADS:
                raise RuntimeError("can't start new thread")
            running.add(run)
            return start(run, *args, **options)

        return start_if_few

    replace_thread_starters(capped)
    # The usual 8 MiB for each would use up the address space long before that.
    with suppress(ValueError, RuntimeError):
        _thread.stack_size(2 * MIB)


def _counts_sandboxes_apart() -> bool:
    """From 5.14 on, Linux counts the threads of each user namespace apart from the user's others."""
    return [int(number) for number in re.findall(r"\d+", os.uname().release)[:2]] >= [5, 14]


def open_reserve(ceiling: int) -> None:
    if ceiling > 0:
        _set_limit("RLIMIT_AS", ceiling)


def _mapped_mib() -> int:
    """Find the address space in use by trial, since the sandbox has no /proc to ask."""
    for mib in range(16, 8192, 16):
        try:
            _set_limit("RLIMIT_AS", mib * MIB)
            mmap.mmap(-1, MIB).close()
        except (OSError, MemoryError):
            continue
        return mib
    return 8192


def _refuse_system_calls() -> bool:
    """Forbid new processes and sockets with a seccomp filter. With one process, memory is bounded."""
    if sys.platform != "linux" or os.uname().machine not in SYSTEM_CALLS or sys.maxsize < 2**32:
        return False
    try:
        import ctypes

        prctl = ctypes.CDLL(None).prctl
    except (ImportError, OSError, AttributeError):
        return False
    code = _filter(*SYSTEM_CALLS[os.uname().machine])
    instructions = ctypes.create_string_buffer(code)
    program = ctypes.create_string_buffer(struct.pack("HP", len(code) // 8, ctypes.addressof(instructions)))
    no_new_privileges, set_seccomp, filter_mode = 38, 22, 2
    prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
    return bool(
        prctl(no_new_privileges, 1, 0, 0, 0) == 0
        and prctl(set_seccomp, filter_mode, ctypes.addressof(program), 0, 0) == 0
    )


def _filter(architecture: int, clone: int, refused: tuple[int, ...]) -> bytes:
    load, if_equal, if_at_least, if_set, answer = 0x20, 0x15, 0x35, 0x45, 0x06
    allow, deny, pretend_absent = ((answer, 0, 0, verdict) for verdict in (0x7FFF0000, 0x50001, 0x50026))
    clone3, clone_thread, other_abi = 435, 0x10000, 0x40000000
    # Each is (operation, how many to skip if true, how many if false, operand).
    program = [
        *[(load, 0, 0, 4), (if_equal, 1, 0, architecture), deny],
        *[(load, 0, 0, 0), (if_at_least, 0, 1, other_abi), deny],
        *[step for number in refused for step in ((if_equal, 0, 1, number), deny)],
        # The flags of clone3 cannot be read here. Without it, the C library uses clone.
        *[(if_equal, 0, 1, clone3), pretend_absent],
        *[(if_equal, 1, 0, clone), allow],
        *[(load, 0, 0, 16), (if_set, 0, 1, clone_thread), allow, deny],
    ]
    return b"".join(struct.pack("HBBI", *step) for step in program)
