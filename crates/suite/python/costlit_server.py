"""Answers costlit's requests about configs, and forks the workers that run Python formats."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
from typing import Any, BinaryIO

from costlit_channel import Channel, explain
from costlit_objects import FatalError, LitConfig
from costlit_package import IMPORTER, NEEDS_PACKAGE
from costlit_suites import Suites


class Server(Suites):
    def __init__(self, channel: Channel, worker_sockets: int) -> None:
        super().__init__(LitConfig(channel.receive()))
        self._channel, self._worker_sockets = channel, worker_sockets
        self.workers: set[int] = set()

    def start_worker(self) -> int:
        """A fork has every config, format and patch, with no need to evaluate them again."""
        import costlit_worker  # Few runs need it.

        descriptor = costlit_worker.receive_descriptor(self._worker_sockets)
        worker = os.fork()
        if worker == 0:
            try:
                # A group can be killed whole, but only a session is never suspended by the terminal.
                os.setsid()
                os.close(self._channel.requests.fileno())
                costlit_worker.serve(descriptor, self)
            finally:
                # What the configs hold is not the worker's to clean up.
                os._exit(1)
        os.close(descriptor)
        self.workers.add(worker)
        return worker

    def end_worker(self, worker: int) -> int:
        """Kills the worker and its programs. Returns its exit code, or minus its signal."""
        self.workers.remove(worker)
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(OSError):
                kill(worker, signal.SIGKILL)
        status = os.waitpid(worker, 0)[1]
        return os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)


def missing_without_build(error: BaseException) -> str | None:
    """What the config lacks, if the error is of a kind that a site config would have prevented."""
    text = str(error)
    if text.startswith("'TestingConfig' object has no attribute"):
        return "config." + text.split("'")[-2] + " is not set"
    if text.startswith("'NoneType'") and "lit.llvm" in sys.modules:
        return "nothing has initialized lit.llvm"
    if isinstance(error, ImportError) and error.name == "lit.llvm":
        return "it imports lit.llvm, from a lit package that Python lacks"
    hints = ("llvm-lit", "site config", "site specific", "build folder", "build dir")
    if isinstance(error, FatalError) and any(hint in text for hint in hints):
        return text
    return None


def describe_failure(error: BaseException) -> dict[str, Any]:
    import traceback  # Slow to import, and only a failure needs it.

    if isinstance(error, FatalError):
        message = summary = f"fatal: {error}"
    else:
        message = f"Python could not evaluate this:\n{explain(error)}"
        summary = f"{type(error).__name__}: {error}"
    if isinstance(error, ImportError) and (error.name or "").split(".")[0] == "lit":
        message += f"\nIt {NEEDS_PACKAGE}" if IMPORTER.is_stand_in else ""
    missing = missing_without_build(error)
    frames = traceback.extract_tb(error.__traceback__)
    return {
        "message": message,
        "summary": (missing or summary).strip().partition("\n")[0],
        "line": next(
            (frame.lineno for frame in frames if frame.filename[0] != "<"), None
        ),
        "lacks_setting": missing is not None,
    }


def serve(requests: BinaryIO, worker_sockets: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.meta_path.insert(0, IMPORTER)
    channel = Channel(requests)
    server = Server(channel, worker_sockets)
    try:
        for method, arguments in iter(channel.receive, None):
            try:
                channel.send({"Ok": getattr(server, method)(**arguments)})
            except (Exception, FatalError, SystemExit) as error:  # noqa: BLE001 - from any config
                channel.send({"Err": describe_failure(error)})
    except ConnectionError:
        pass
    finally:
        for worker in list(server.workers):
            server.end_worker(worker)
