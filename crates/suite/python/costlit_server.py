"""Evaluates config files on request: a line of JSON in, a line of JSON out."""

from __future__ import annotations

import json
import os
import signal
import sys
from typing import Any, TextIO

import costlit_package
from costlit_objects import FatalError, LitConfig, TestingConfig

FORMAT_METHODS = {"execute", "getTestsInDirectory", "getTestsForPath"}


def foreign_format(test_format: object) -> str | None:
    """The name of the format, unless it is ShTest or a subclass that finds and runs tests alike."""
    if test_format is None:
        return None
    for kind in type(test_format).__mro__:
        if kind.__name__ == "ShTest" and kind.__module__ in (
            "lit.formats.shtest",
            "costlit_package",
        ):
            return None
        if FORMAT_METHODS & vars(kind).keys():
            break
    return type(test_format).__name__


def parallelism_group(
    config: TestingConfig, lit_config: LitConfig
) -> tuple[str, int] | None:
    group = config.parallelism_group
    if callable(group):
        # The function would choose for each test. One at a time is safe whatever it chooses.
        return "<function>", 1
    size = lit_config.parallelism_groups.get(str(group))
    return (str(group), size) if size else None


def describe(config: TestingConfig, lit_config: LitConfig) -> dict[str, Any]:
    test_format = config.test_format
    substitutions = [
        *getattr(test_format, "extra_substitutions", ()),
        *config.substitutions,
    ]
    return {
        "name": str(config.name),
        "source_root": config.test_source_root
        and os.path.abspath(config.test_source_root),
        "exec_root": config.test_exec_root and os.path.abspath(config.test_exec_root),
        "suffixes": list(config.suffixes) if test_format else [],
        "excludes": [str(name) for name in config.excludes],
        "features": [str(name) for name in config.available_features],
        "limit_to_features": list(config.limit_to_features),
        "substitutions": [
            (pattern, str(value), type(value).__name__ == "SubstituteCaptures")
            for pattern, value in substitutions
        ],
        "recursion_limit": config.recursiveExpansionLimit,
        "preamble": list(getattr(test_format, "preamble_commands", ())),
        "environment": {name: str(value) for name, value in config.environment.items()},
        "external_shell": bool(getattr(test_format, "execute_external", False)),
        "pipefail": bool(config.pipefail),
        "unsupported": bool(config.unsupported),
        "standalone": bool(config.standalone_tests),
        "timeout": config.maxIndividualTestTime or lit_config.maxIndividualTestTime,
        "retries": getattr(config, "test_retry_attempts", None),
        "parallelism_group": parallelism_group(config, lit_config),
        "foreign_format": foreign_format(test_format),
        "warning_count": lit_config.numWarnings,
        "error_count": lit_config.numErrors,
    }


def explain(error: Exception) -> str:
    """The traceback, without the helper's own frames."""
    import traceback  # Slow to import, and only a failure needs it.

    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename[0] != "<"
    ]
    lines = traceback.format_list(frames) + traceback.format_exception_only(
        type(error), error
    )
    if isinstance(error, ImportError) and (error.name or "").split(".")[0] == "lit":
        lines.append(
            f"This config needs the lit package: {sys.executable} -m pip install lit"
        )
    return "Python could not evaluate this config:\n" + "".join(lines).rstrip()


def serve(options: dict[str, Any], requests: TextIO, replies: TextIO) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    costlit_package.install()
    lit_config = LitConfig(options)
    configs: list[TestingConfig] = []
    for request in map(json.loads, requests):
        try:
            parent = request["parent"]
            config = (
                TestingConfig(lit_config) if parent is None else configs[parent].child()
            )
            config.load_from_path(request["path"], lit_config)
            if parent is None:
                # Local configs find these as sets, whatever the suite's config made them.
                config.suffixes = set(config.suffixes)
                config.excludes = set(config.excludes)
            reply = json.dumps(
                {"config": {"id": len(configs), **describe(config, lit_config)}}
            )
            configs.append(config)
        except FatalError as error:
            reply = json.dumps({"error": f"fatal: {error}"})
        except Exception as error:  # noqa: BLE001 - a config may raise anything
            reply = json.dumps({"error": explain(error)})
        sys.stdout.flush()
        print(reply, file=replies, flush=True)
