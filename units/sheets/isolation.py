"""Reads a file in a child process, so that one that swells or hangs a parser cannot take the site with it.

The child takes the bytes on standard input. It writes an empty line now and then while rows arrive, and
then one line: the book, or a refusal.
"""

import contextlib
import gc
import json
import os
import queue
import subprocess
import sys
import threading
import time
from pathlib import Path

from ..rules.refusal import Refusal, TooLarge
from . import formats, grid

#: How long the child may go without reading more rows, and how long it may take in all.
STALL_SECONDS = 8.0
TOTAL_SECONDS = 45.0
MEMORY_BYTES = 768 * 1024 * 1024

_ADVICE = "Copy just the table into a new workbook, or save it as CSV."
_SWOLLEN = f"Reading the file took more than the limit of {MEMORY_BYTES // 2**20} MB, or broke the reader. {_ADVICE}"


def read(data: bytes) -> grid.Book:
    grid.check_size(len(data))
    path = os.pathsep.join(filter(None, (str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH"))))
    command = [sys.executable, "-P", "-m", __name__, str(MEMORY_BYTES)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
    with subprocess.Popen(command, env={**os.environ, "PYTHONPATH": path}, **pipes) as child:  # type: ignore[call-overload]
        # Windows cannot wait on a pipe with a time limit, so a thread does the waiting.
        talker = threading.Thread(target=_talk, args=(child, data, lines), daemon=True)
        talker.start()
        try:
            answer = _answer(lines)
        finally:
            child.kill()
            talker.join()
    if answer.startswith(b"{"):
        refusal = json.loads(answer)
        raise (TooLarge if refusal["large"] else Refusal)(refusal["cause"])
    return grid.Book.loads(answer)


def _talk(child: "subprocess.Popen[bytes]", data: bytes, lines: "queue.SimpleQueue[bytes | None]") -> None:
    assert child.stdin
    assert child.stdout
    with contextlib.suppress(OSError), child.stdin:
        child.stdin.write(data)
    for line in child.stdout:
        lines.put(line)
    lines.put(None)


def _answer(lines: "queue.SimpleQueue[bytes | None]") -> bytes:
    end = time.monotonic() + TOTAL_SECONDS
    while True:
        left = end - time.monotonic()
        try:
            line = lines.get(timeout=max(0, min(STALL_SECONDS, left)))
        except queue.Empty:
            limit = (
                f"{STALL_SECONDS:g} seconds with no progress" if left > STALL_SECONDS else f"{TOTAL_SECONDS:g} seconds"
            )
            raise TooLarge(f"Reading the file was stopped at the limit of {limit}. {_ADVICE}") from None
        if line is None or not line.endswith(b"\n"):
            raise TooLarge(_SWOLLEN)
        if line.strip():
            return line


def _child(memory: int) -> None:
    if sys.platform != "win32":
        import resource

        # The CPU limit ends a child whose parent has been killed. macOS refuses the memory limit.
        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: int(TOTAL_SECONDS), resource.RLIMIT_CORE: 0}
        for limit, most in limits.items():
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))
    # Nearly all that is made is kept until the process ends, so collecting only costs time, and more as rows grow.
    gc.disable()
    # openpyxl imports these if it finds them, and they would spend the memory allowed.
    sys.modules.update(dict.fromkeys(("numpy", "PIL")))  # type: ignore[arg-type]

    def say(line: bytes = b"") -> None:
        sys.stdout.buffer.write(line + b"\n")
        sys.stdout.buffer.flush()

    try:
        say(formats.read(sys.stdin.buffer.read(), say).dumps())
    except Refusal as refusal:
        say(json.dumps({"cause": str(refusal), "large": isinstance(refusal, TooLarge)}).encode())


if __name__ == "__main__":
    _child(int(sys.argv[1]))
