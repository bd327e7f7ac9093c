"""Stands in for `lit.formats`. The names are lit's."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn

import standin_test
import standin_util
from costlit_package import NEEDS_PACKAGE
from standin_test import Result, Test, TestSuite


class TestFormat:
    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: tuple[str, ...],
        litConfig: Any,
        localConfig: Any,
    ) -> Iterator[Test]:
        yield Test(testSuite, path_in_suite, localConfig)


class FileBasedTest(TestFormat):
    def getTestsForPath(
        self,
        testSuite: TestSuite,
        path_in_suite: tuple[str, ...],
        litConfig: Any,
        localConfig: Any,
    ) -> Iterator[Test]:
        name = path_in_suite[-1]
        is_left_out = name.startswith(".") or name in localConfig.excludes
        if name.endswith(tuple(localConfig.suffixes)) and not is_left_out:
            yield Test(testSuite, path_in_suite, localConfig)

    def getTestsInDirectory(
        self,
        testSuite: TestSuite,
        path_in_suite: tuple[str, ...],
        litConfig: Any,
        localConfig: Any,
    ) -> Iterator[Test]:
        entries = os.scandir(testSuite.getSourcePath(path_in_suite))
        for name in [entry.name for entry in entries if not entry.is_dir()]:
            path = (*path_in_suite, name)
            yield from self.getTestsForPath(testSuite, path, litConfig, localConfig)


class ExecutableTest(FileBasedTest):
    def execute(self, test: Test, litConfig: Any) -> Result:
        if test.config.unsupported:
            return Result(standin_test.UNSUPPORTED)
        output, errors, status = standin_util.executeCommand([test.getSourcePath()])
        return (
            Result(standin_test.FAIL, output + errors)
            if status
            else Result(standin_test.PASS)
        )


class GoogleTest:
    """Only its settings: costlit does the rest."""

    def __init__(
        self,
        test_sub_dirs: str,
        test_suffix: str,
        run_under: Sequence[str] = (),
        test_prefix: str | None = None,
    ) -> None:
        self.test_sub_dirs = str(test_sub_dirs).split(";")
        self.test_suffixes = {test_suffix, f"{test_suffix}.py"}
        self.test_prefixes = {test_prefix} if test_prefix else None
        self.run_under = list(run_under)

    def execute(self, *args: object) -> NoReturn:
        raise NotImplementedError(f"a subclass of GoogleTest {NEEDS_PACKAGE}")

    getTestsForPath = getTestsInDirectory = get_num_tests = prepareCmd = execute


class ShTest(FileBasedTest):
    def __init__(
        self,
        execute_external: bool = False,
        extra_substitutions: Iterable[tuple[str, str]] = (),
        preamble_commands: Iterable[str] = (),
        force_execute_external: bool = False,
    ) -> None:
        self.execute_external = execute_external
        self.extra_substitutions = list(extra_substitutions)
        self.preamble_commands = list(preamble_commands)

    def execute(self, test: Test, litConfig: Any) -> Any:
        settings = (
            self.execute_external,
            self.extra_substitutions,
            self.preamble_commands,
        )
        # By way of the package, where a config may have replaced it.
        return sys.modules["lit.TestRunner"].executeShTest(test, litConfig, *settings)
