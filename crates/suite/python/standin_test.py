"""Stands in for `lit.Test`. The names are lit's."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from typing import Any


class ResultCode:
    def __init__(self, name: str, label: str, isFailure: bool) -> None:
        self.name, self.label, self.isFailure = name, label, isFailure

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ResultCode) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


EXCLUDED = ResultCode("EXCLUDED", "Excluded", False)
SKIPPED = ResultCode("SKIPPED", "Skipped", False)
UNSUPPORTED = ResultCode("UNSUPPORTED", "Unsupported", False)
PASS = ResultCode("PASS", "Passed", False)
FLAKYPASS = ResultCode("FLAKYPASS", "Passed With Retry", False)
FIXED = ResultCode("FIXED", "Passed After Update", False)
XFAIL = ResultCode("XFAIL", "Expectedly Failed", False)
UNRESOLVED = ResultCode("UNRESOLVED", "Unresolved", True)
TIMEOUT = ResultCode("TIMEOUT", "Timed Out", True)
FAIL = ResultCode("FAIL", "Failed", True)
XPASS = ResultCode("XPASS", "Unexpectedly Passed", True)


class MetricValue:
    def __init__(self, value: Any) -> None:
        self.value = value

    def todata(self) -> Any:
        return self.value


class IntMetricValue(MetricValue):
    def format(self) -> str:
        return str(self.value)


class RealMetricValue(MetricValue):
    def format(self) -> str:
        return f"{self.value:.4f}"


class JSONMetricValue(MetricValue):
    def format(self) -> str:
        return json.dumps(self.value, indent=2, sort_keys=True)


def toMetricValue(value: object) -> MetricValue:
    if isinstance(value, MetricValue):
        return value
    if isinstance(value, float):
        return RealMetricValue(value)
    return IntMetricValue(value) if isinstance(value, int) else JSONMetricValue(value)


class Result:
    def __init__(
        self,
        code: ResultCode,
        output: str = "",
        elapsed: float | None = None,
        attempts: int = 1,
        max_allowed_attempts: int | None = None,
    ) -> None:
        self.code, self.output, self.elapsed = code, output, elapsed
        self.attempts, self.max_allowed_attempts = attempts, max_allowed_attempts
        self.metrics: dict[str, MetricValue] = {}
        self.microResults: dict[str, Result] = {}

    def addMetric(self, name: str, value: MetricValue) -> None:
        self.metrics[name] = value

    def addMicroResult(self, name: str, microResult: Result) -> None:
        self.microResults[name] = microResult


class TestSuite:
    def __init__(
        self, name: str, source_root: str, exec_root: str, config: Any
    ) -> None:
        self.name, self.config = name, config
        self.source_root, self.exec_root = source_root, exec_root

    def getSourcePath(self, components: Sequence[str]) -> str:
        return os.path.join(self.source_root, *components)

    def getExecPath(self, components: Sequence[str]) -> str:
        return os.path.join(self.exec_root, *components)


class Test:
    """It has no `requires` or `unsupported` to add to, as it cannot evaluate them."""

    def __init__(
        self,
        suite: TestSuite,
        path_in_suite: tuple[str, ...],
        config: Any,
        file_path: str | None = None,
    ) -> None:
        self.suite, self.path_in_suite, self.config = suite, path_in_suite, config
        self.file_path = file_path
        self.xfails: list[str] = []
        self.xfail_not = False
        self.result: Result | None = None

    def getFullName(self) -> str:
        return f"{self.suite.config.name} :: {'/'.join(self.path_in_suite)}"

    def getSourcePath(self) -> str:
        return self.suite.getSourcePath(self.path_in_suite)

    def getExecPath(self) -> str:
        return self.suite.getExecPath(self.path_in_suite)

    def getFilePath(self) -> str:
        return self.file_path or self.getSourcePath()

    def isExpectedToFail(self) -> bool:
        holding = {"*", *self.config.available_features}
        return not (self.xfail_not or holding.isdisjoint(self.xfails))

    def setResult(self, result: Result) -> None:
        self.result = result
        if self.isExpectedToFail():
            result.code = {PASS: XPASS, FAIL: XFAIL}.get(result.code, result.code)
