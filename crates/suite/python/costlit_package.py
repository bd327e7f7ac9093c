"""Stands in for the `lit` package where it is not installed."""

from __future__ import annotations

import functools
import sys
from collections.abc import Iterable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

import costlit_objects
import costlit_util


class TestFormat:
    """The base of all formats. A config may name any of them; only ShTest runs."""

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass


class FileBasedTest(TestFormat):
    pass


class ExecutableTest(FileBasedTest):
    pass


class GoogleTest(TestFormat):
    pass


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


FORMATS = {
    kind.__name__: kind
    for kind in (TestFormat, FileBasedTest, ExecutableTest, GoogleTest, ShTest)
}
MODULES: dict[str, dict[str, object]] = {
    "lit": {"__version__": "23.1.8", "__versioninfo__": (23, 1, 8)},
    "lit.formats": dict(FORMATS),
    "lit.formats.base": dict(FORMATS),
    "lit.formats.shtest": dict(FORMATS),
    "lit.util": {
        name: value for name, value in vars(costlit_util).items() if name[0] != "_"
    },
    "lit.TestingConfig": {
        "SubstituteCaptures": costlit_objects.SubstituteCaptures,
        "TestingConfig": costlit_objects.TestingConfig,
    },
    "lit.LitConfig": {"LitConfig": costlit_objects.LitConfig},
    # A custom format imports these. It should get as far as the error that names it.
    "lit.Test": {},
    "lit.TestRunner": {},
}


class StandIn:
    """An importer of last resort, so a config can still put a real lit on `sys.path`."""

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(MODULES[module.__name__])
        if module.__name__ == "lit":
            for name in MODULES:
                __import__(name)


def allow_external_shell(sh_test: Any) -> None:
    """lit 23 refuses `ShTest(True)`, which most suites that use `lit.llvm` still say."""
    if "force_execute_external" in sh_test.__init__.__code__.co_varnames:
        original = sh_test.__init__

        @functools.wraps(original)
        def lenient(self: object, *args: object, **kwargs: object) -> None:
            original(self, *args[:3], **{**kwargs, "force_execute_external": True})

        sh_test.__init__ = lenient


def install() -> None:
    try:
        # Under the real lit these are loaded already, and configs use them after `import lit`.
        if any(finder.find_spec("lit", None) for finder in sys.meta_path):
            __import__("lit.formats")
            __import__("lit.util")
            allow_external_shell(sys.modules["lit.formats"].ShTest)
    except ImportError:
        sys.modules.pop("lit", None)
    sys.meta_path.append(StandIn())
