"""The configs and tests that costlit knows by number."""

from __future__ import annotations

import os
import sys
from typing import Any

from costlit_channel import from_wire, to_wire
from costlit_objects import LitConfig, TestingConfig
from costlit_package import IMPORTER, NEEDS_PACKAGE, is_honoured, lit
from costlit_settings import describe, describe_group, root_of


class Suite:
    def __init__(self, config: TestingConfig, home: str) -> None:
        self.config = config
        self.source_root = root_of(config.test_source_root, home)
        self.exec_root = root_of(config.test_exec_root, home)
        self._for_lit = None

    def for_lit(self) -> Any:
        """Made on demand, since it reads the times of all the suite's tests."""
        roots = self.source_root, self.exec_root
        self._for_lit = self._for_lit or lit().Test.TestSuite(
            self.config.name, *roots, self.config
        )
        return self._for_lit


class Suites:
    """Each public method answers one kind of request."""

    def __init__(self, lit_config: LitConfig) -> None:
        self.lit_config = lit_config
        self._configs: list[tuple[TestingConfig, Suite]] = []
        self._numbers: dict[int, int] = {}
        self._described: dict[int, dict[str, Any]] = {}
        self._tests: list[Any] = []

    def load_build(self, script: str) -> list[tuple[str, str]]:
        import costlit_build  # Few runs need it.

        parameters = costlit_build.parameters_of(from_wire(script))
        self.lit_config.params = {**parameters, **self.lit_config.params}
        mapped = parameters.get("config_map", {}).items()
        return [(to_wire(source), to_wire(site)) for source, site in mapped]

    def load_config(self, path: str, home: str, parent: int | None) -> dict[str, Any]:
        lit_config = self.lit_config
        config = (
            TestingConfig(lit_config)
            if parent is None
            else self._configs[parent][0].child()
        )
        IMPORTER.config = config
        config.load_from_path(from_wire(path), lit_config)
        # The next config finds these as sets, whatever this one made them.
        config.suffixes, config.excludes = set(config.suffixes), set(config.excludes)
        suite = (
            Suite(config, from_wire(home))
            if parent is None
            else self._configs[parent][1]
        )
        number = self._number(config, suite)
        self._described[number] = self._describe(config, self._is_patched())
        return {
            "number": number,
            "settings": self._described[number],
            "source_root": to_wire(suite.source_root),
            "exec_root": to_wire(suite.exec_root),
            "suite_config_names": [
                *lit_config.site_config_names,
                *lit_config.config_names,
            ],
            "local_config_names": list(lit_config.local_config_names),
        }

    def find_tests(
        self, config: int, path: str, is_folder: bool
    ) -> list[dict[str, Any]]:
        local, suite = self._configs[config]
        method = "getTestsInDirectory" if is_folder else "getTestsForPath"
        if not is_folder and not hasattr(local.test_format, method):
            tests = [self.test(None, config, path)]
        else:
            find = getattr(local.test_format, method)
            tests = list(
                find(suite.for_lit(), _components(path), self.lit_config, local)
            )
        first = len(self._tests)
        self._tests += tests
        return [
            {
                "number": number,
                "config": self._number(test.config, suite),
                "path": to_wire(os.path.abspath(test.getFilePath())),
                "path_in_suite": "/".join(test.path_in_suite),
            }
            for number, test in enumerate(tests, first)
        ]

    def settle(self) -> dict[str, Any]:
        """What is different now that all configs have run: one may change another, or lit itself."""
        is_patched = self._is_patched()
        now = [self._describe(config, is_patched) for config, _ in self._configs]
        reason = (
            NEEDS_PACKAGE if IMPORTER.is_stand_in else "has no effect under costlit"
        )
        return {
            "changed": [
                pair
                for pair in enumerate(now)
                if pair[1] != self._described.get(pair[0])
            ],
            "ignored_patches": [
                f"a config replaces {patch}, which {reason}"
                for patch in IMPORTER.patches()
                if not is_honoured(patch)
            ],
            "warning_count": self.lit_config.numWarnings,
            "error_count": self.lit_config.numErrors,
        }

    def choose_group(self, test: dict[str, Any]) -> tuple[str, int] | None:
        found = self.test(**test)
        return describe_group(found.config.parallelism_group(found), self.lit_config)

    def test(self, number: int | None, config: int, path: str) -> Any:
        """A test that a format has found, or else one that costlit has."""
        if number is not None:
            return self._tests[number]
        local, suite = self._configs[config]
        return lit().Test.Test(suite.for_lit(), _components(path), local)

    def _number(self, config: TestingConfig, suite: Suite) -> int:
        number = self._numbers.setdefault(id(config), len(self._configs))
        if number == len(self._configs):
            self._configs.append((config, suite))
        return number

    def _describe(self, config: TestingConfig, is_patched: bool) -> dict[str, Any]:
        return describe(config, config.test_format, self.lit_config, is_patched)

    def _is_patched(self) -> bool:
        return "lit" in sys.modules and any(map(is_honoured, IMPORTER.patches()))


def _components(path: str) -> tuple[str, ...]:
    return tuple(from_wire(path).split("/")) if path else ()
