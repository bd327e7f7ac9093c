"""The `config` and `lit_config` objects that a config file is given. The names are lit's."""

from __future__ import annotations

import copy
import enum
import importlib
import os
import sys
from collections.abc import Collection, Sequence
from typing import Any, NoReturn

import standin_util
from costlit_channel import from_wire
from costlit_package import lit

# The variables that reach a test without the config's asking.
INHERITED_VARIABLES = """
    ADB ADB_SERVER_SOCKET ANDROID_SERIAL ASAN_OPTIONS ASAN_SYMBOLIZER_PATH AVRLIT_BOARD AVRLIT_PORT
    CLANG CLANG_TOOLCHAIN_PROGRAM_TIMEOUT DFLTCC FILECHECK_OPTS GTEST_FILTER HOME HWASAN_OPTIONS
    HWASAN_SYMBOLIZER_PATH LD_LIBRARY_PATH LD_PRELOAD LIBRARY_PATH LLDB LLVM_PROFILE_FILE
    LLVM_SYMBOLIZER_PATH LSAN_OPTIONS LSAN_SYMBOLIZER_PATH MSAN_OPTIONS MSAN_SYMBOLIZER_PATH QEMU_CPU
    QEMU_LD_PREFIX RTSAN_OPTIONS SANITIZER_IGNORE_CVE_2016_2143 SOURCE_DATE_EPOCH SSH_AUTH_SOCK TEMP
    TEMPDIR TERM TMP TMPDIR TSAN_OPTIONS TSAN_SYMBOLIZER_PATH UBSAN_OPTIONS UBSAN_SYMBOLIZER_PATH
"""
LEVELS = ["debug", "note", "warning", "error", "fatal"]
VALGRIND = "valgrind -q --run-libc-freeres=no --tool=memcheck --trace-children=yes --error-exitcode=123"


class FatalError(BaseException):
    """A config gave up. `except Exception` in the config does not catch it."""


class TestOrder(enum.Enum):
    LEXICAL = "lexical"
    RANDOM = "random"
    SMART = "smart"


class SubstituteCaptures:
    """A replacement in which `\\1` means the pattern's first group."""

    def __init__(self, substitution: str) -> None:
        self.substitution = substitution

    def __str__(self) -> str:
        return self.substitution

    def replace(self, old: str, new: str) -> str:
        """lit's own runner escapes backslashes in this way, and here they must stay."""
        return self.substitution


class TestingConfig:
    """The settings of a suite or a folder. Configs add attributes of their own."""

    def __init__(self, lit_config: LitConfig) -> None:
        self.parent: TestingConfig | None = None
        self.name = "<unnamed>"
        self.suffixes: Collection[str] = set()
        self.excludes: Collection[str] = set()
        self.test_format: Any = None
        self.test_source_root: str | None = None
        self.test_exec_root: str | None = None
        self.substitutions: list[tuple[str, object]] = []
        self.available_features: set[str] = set()
        if lit_config.useValgrind:
            self.available_features.add("valgrind")
        if lit_config.useValgrind and lit_config.valgrindLeakCheck:
            self.available_features.add("vg_leak")
        self.limit_to_features: set[str] = set()
        self.unsupported = False
        self.pipefail = True
        self.standalone_tests = False
        self.parallelism_group: object = None
        self._recursion_limit: int | None = None
        self.maxIndividualTestTime = lit_config.timeout or 0
        names = INHERITED_VARIABLES.split()
        self.environment = {
            name: os.environ[name] for name in names if os.environ.get(name)
        }
        self.environment["PATH"] = os.pathsep.join(
            [*lit_config.path, os.environ.get("PATH", "")]
        )
        self.environment["LLVM_DISABLE_CRASH_REPORT"] = "1"

    @property
    def root(self) -> TestingConfig:
        return self if self.parent is None else self.parent.root

    @property
    def recursiveExpansionLimit(self) -> int | None:
        return self._recursion_limit

    @recursiveExpansionLimit.setter
    def recursiveExpansionLimit(self, limit: int | None) -> None:
        if limit is not None and (not isinstance(limit, int) or limit < 0):
            raise ValueError(
                f"recursiveExpansionLimit must be None, 0 or more, not {limit!r}"
            )
        self._recursion_limit = limit

    def child(self) -> TestingConfig:
        """A copy for a local config to change."""
        child = copy.copy(self)
        for name, value in vars(self).items():
            if name != "parent":
                setattr(child, name, _copy_if_possible(value))
        return child

    def load_from_path(self, path: str, lit_config: LitConfig) -> None:
        with open(path, "rb") as file:
            data = file.read()
        if data.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in data[:2]:
            raise FatalError(f"{path} is saved as UTF-16; save it as UTF-8")
        names = {"config": self, "lit_config": lit_config, "os": os, "sys": sys}
        names.update(
            __file__=path,
            __name__="lit.TestingConfig",
            SubstituteCaptures=SubstituteCaptures,
            TestingConfig=TestingConfig,
        )
        try:
            exec(compile(data.decode("utf-8-sig", "replace"), path, "exec"), names)  # noqa: S102
        except SystemExit as stop:
            # A plain `sys.exit()` ends only this file.
            if stop.args:
                raise FatalError(f"the config called sys.exit({stop.code!r})") from stop


def _copy_if_possible(value: object) -> object:
    try:
        return copy.deepcopy(value)
    except (TypeError, copy.Error):
        return value


def _update_compared_file(*args: object) -> object:
    """lit's own updater, for tests that lit's own runner runs."""
    return importlib.import_module("lit.DiffUpdater").diff_test_updater(*args)


class LitConfig:
    """The run's parameters, and the ways for a config to speak."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.progname = "lit"
        self.params: dict[str, Any] = options["params"]
        self.path = [from_wire(folder) for folder in options["path"]]
        self.config_prefix: str = options["config_prefix"]
        self.suffixes = ["cfg.py", "cfg"]
        self.config_names, self.site_config_names, self.local_config_names = (
            [f"{self.config_prefix}.{kind}{suffix}" for suffix in self.suffixes]
            for kind in ("", "site.", "local.")
        )
        self.diagnostic_level: str = options["diagnostic_level"]
        self.quiet = self.diagnostic_level == "error"
        self.debug = self.diagnostic_level == "debug"
        self.timeout: float | None = options["timeout"]
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.maxRetriesPerTest: int | None = options["retries"]
        self._order: str = options["order"]
        self.noExecute: bool = options["skips_execution"]
        self.per_test_coverage: bool = options["profiles_each_line"]
        self.update_tests: bool = options["updates_tests"]
        self.gtest_sharding: bool = options["shards_google_tests"]
        self.useValgrind: bool = options["valgrind"]["is_used"]
        self.valgrindLeakCheck: bool = options["valgrind"]["checks_leaks"]
        self.valgrindUserArgs: list[str] = options["valgrind"]["arguments"]
        leak_check = "--leak-check=" + ("full" if self.valgrindLeakCheck else "no")
        valgrind = [*VALGRIND.split(), leak_check, *self.valgrindUserArgs]
        self.valgrindArgs = valgrind if self.useValgrind else []
        self.isWindows = self.echo_all_commands = False
        self.bashPath: str | None = None
        self.parallelism_groups: dict[str, int | None] = {}
        self.test_updaters: list[Any] = [_update_compared_file]
        self.numErrors = self.numWarnings = 0
        self._command_outputs: dict[str, Any] = {}

    @property
    def maxIndividualTestTime(self) -> float | None:
        """Before lit 23, no limit was 0, and configs could set one here."""
        if self.timeout is None and int(lit().__versioninfo__[0]) < 23:
            return 0
        return self.timeout

    @maxIndividualTestTime.setter
    def maxIndividualTestTime(self, seconds: float) -> None:
        self.timeout = seconds

    @property
    def order(self) -> object:
        """In lit's own type if there is one, with which its formats compare it."""
        try:
            return importlib.import_module("lit.cl_arguments").TestOrder(self._order)
        except (ImportError, AttributeError):
            return TestOrder(self._order)

    def own_test_updaters(self) -> list[Any]:
        """Those that configs have added."""
        return [
            updater
            for updater in self.test_updaters
            if updater is not _update_compared_file
        ]

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self.dbg(f"load_config from {path!r}")
        config.load_from_path(os.fspath(path), self)
        return config

    def getBashPath(self) -> str:
        return (
            self.bashPath
            or standin_util.which("bash", os.pathsep.join(self.path))
            or standin_util.which("bash")
            or ""
        )

    def getToolsPath(
        self, dir: str | None, paths: str, tools: Collection[str]
    ) -> str | None:
        if dir and os.path.isabs(dir) and os.path.isdir(dir):
            return dir if standin_util.checkToolsPath(dir, tools) else None
        return standin_util.whichTools(tools, paths)

    def substitute(self, string: str) -> str:
        try:
            return string % self.params
        except KeyError as missing:
            self.fatal(f"unable to find the {missing} parameter; pass it with --param")

    def run_command_cached(
        self, cmd: Sequence[str], allow_failure: bool = False, **kwargs: Any
    ) -> Any:
        import subprocess  # Slow to import, and few configs need it.

        key = repr((cmd, kwargs))
        try:
            if key not in self._command_outputs:
                self._command_outputs[key] = subprocess.check_output(cmd, **kwargs)
        except (OSError, subprocess.CalledProcessError) as error:
            if not allow_failure:
                self.fatal(f"failed to run {cmd}: {error}")
        return self._command_outputs.get(key)

    def diagnostic_level_enabled(self, kind: str) -> bool:
        return LEVELS.index(kind) >= LEVELS.index(self.diagnostic_level)

    def dbg(self, message: str) -> None:
        self._say("debug", message)

    def note(self, message: str) -> None:
        self._say("note", message)

    def warning(self, message: str) -> None:
        self.numWarnings += 1
        self._say("warning", message)

    def error(self, message: str) -> None:
        self.numErrors += 1
        self._say("error", message)

    def fatal(self, message: str) -> NoReturn:
        raise FatalError(message)

    def _say(self, kind: str, message: str) -> None:
        if self.diagnostic_level_enabled(kind):
            caller = sys._getframe(2)
            print(
                f"lit: {caller.f_code.co_filename}:{caller.f_lineno}: {kind}: {message}",
                file=sys.stderr,
            )
