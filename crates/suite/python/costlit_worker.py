"""Runs the tests of Python formats, one at a time."""

from __future__ import annotations

import array
import copy
import functools
import json
import os
import signal
import socket
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from costlit_channel import Channel, explain, from_wire
from costlit_objects import FatalError
from costlit_package import IMPORTER, lit
from costlit_settings import describe
from costlit_suites import Suites

channel: Channel


def receive_descriptor(source: int) -> int:
    descriptors = array.array("i")
    with socket.socket(fileno=os.dup(source)) as carrier:
        _, extras, _, _ = carrier.recvmsg(1, socket.CMSG_SPACE(descriptors.itemsize))
    descriptors.frombytes(extras[0][2])
    os.set_inheritable(descriptors[0], False)
    return descriptors[0]


def serve(descriptor: int, suites: Suites) -> None:
    global channel
    channel = Channel(os.fdopen(descriptor, "rb"))
    # costlit takes the end of the conversation for this process's end, so no fork may prolong it.
    os.register_at_fork(after_in_child=lambda: os.dup2(0, descriptor))
    if not IMPORTER.is_stand_in:
        share_the_clock()
    for method, arguments in iter(channel.receive, None):
        test = own_copy(suites.test(**arguments.pop("test")))
        try:
            answer = {"execute": execute, "update": update}[method]
            channel.send({"done": answer(test, suites.lit_config, **arguments)})  # type: ignore[operator]
        except (Exception, FatalError, SystemExit) as error:  # noqa: BLE001 - from any format
            channel.send({"raised": explain(error)})


def share_the_clock() -> None:
    """A timeout holds for each attempt at a test, so costlit must hear when one starts."""

    def announcing(run: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(run)
        def announced(*args: object, **kwargs: object) -> object:
            if os.getpid() == worker:
                channel.send("attempt")
            return run(*args, **kwargs)

        return announced

    worker, runner, util = os.getpid(), lit().TestRunner, lit().util
    runner.executeScript = announcing(runner.executeScript)
    runner.executeScriptInternal = announcing(runner.executeScriptInternal)
    if not util.killProcessAndChildrenIsSupported()[0]:
        util.killProcessAndChildren = lambda pid: os.kill(pid, signal.SIGKILL)


def own_copy(test: Any) -> Any:
    """As under lit, what a format does to a test's config reaches no other test."""
    test = copy.copy(test)
    for name, value in vars(test).items():
        if isinstance(value, list):
            setattr(test, name, list(value))
    test.config = test.config.child()
    return test


def execute(
    test: Any,
    lit_config: Any,
    environment: list[list[str]],
    timeout: float,
    marks: dict[str, bool],
) -> dict[str, Any]:
    test.config.environment.update(map(from_wire, pair) for pair in environment)
    test.config.maxIndividualTestTime = (
        int(timeout) if timeout == int(timeout) else timeout
    )
    if marks.pop("xfail"):
        test.xfails.append("*")
    vars(test).update(marks)
    result = test.config.test_format.execute(test, lit_config)
    test.setResult(lit().Test.Result(*result) if isinstance(result, tuple) else result)
    answer = describe_result(test.result)
    if test.result.code.name == "UNSUPPORTED" and not IMPORTER.is_stand_in:
        answer["missing_features"] = test.getMissingRequiredFeatures()
    if getattr(test, "gtest_json_file", None):
        cases = lit().formats.GoogleTest.post_process_shard_results([test], [test])[0]
        answer["cases"] = [
            ("/".join(case.path_in_suite), describe_result(case.result))
            for case in cases
        ]
    return answer


def describe_result(result: Any) -> dict[str, Any]:
    code, output = result.code, result.output or ""
    output = (
        output.decode(errors="replace") if isinstance(output, bytes) else str(output)
    )
    updates = filter(None, getattr(result, "test_updater_outputs", ()))
    return {
        "code": (code.name, code.label, bool(code.isFailure)),
        "output": "\n".join([output, *updates]),
        "elapsed": result.elapsed,
        "attempts": getattr(result, "attempts", 1),
        "allowed_attempts": getattr(result, "max_allowed_attempts", None),
        "metrics": [
            {
                "name": name,
                "text": metric.format(),
                "value": without_nan(metric.todata()),
            }
            for name, metric in sorted(result.metrics.items())
        ],
        "micro_results": [
            (name, describe_result(micro))
            for name, micro in sorted(result.microResults.items())
        ],
    }


def without_nan(value: object) -> object:
    """JSON has no such numbers, so they become null."""
    return json.loads(json.dumps(value), parse_constant=lambda _: None)


def update(
    test: Any,
    lit_config: Any,
    failed: dict[str, Any],
    commands: list[str],
    source_root: str | None,
) -> list[str]:
    if source_root:
        test.suite = copy.copy(test.suite)
        test.suite.source_root, test.file_path = source_root, None
    command = SimpleNamespace(args=failed.pop("args"), redirects=[])
    result = SimpleNamespace(
        command=command, timeoutReached=False, outputFiles=[], **failed
    )
    said = [
        updater(result, test, commands) for updater in lit_config.own_test_updaters()
    ]
    return [str(text) for text in said if text]


def run_natively(test: Any, test_format: object, lit_config: object) -> Any:
    """Has costlit run the test's RUN lines under its config as that is now."""
    settings = describe(test.config, test_format, lit_config, False)
    channel.send({"run": settings})
    return channel.receive()
