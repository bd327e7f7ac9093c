"""Describes a config to costlit."""

from __future__ import annotations

import os
import re
import sys
from typing import Any

from costlit_channel import to_wire
from costlit_package import IMPORTER, NEEDS_PACKAGE, lit

ESCAPES = {
    "\\" + letter: control for letter, control in zip("abfnrtv", "\a\b\f\n\r\t\v")
}
INLINE_FLAGS = {re.IGNORECASE: "i", re.MULTILINE: "m", re.DOTALL: "s", re.VERBOSE: "x"}


def behaves_as(test_format: object, stock_name: str) -> bool:
    """Whether the format is one of lit's own, and nobody has replaced its methods."""
    stock = getattr(lit().formats, stock_name, None)
    if stock is None or not isinstance(test_format, stock):
        return False
    additions = [
        kind for kind in type(test_format).__mro__ if kind not in stock.__mro__
    ]
    return not any(
        callable(getattr(stock, name, None)) and not name.startswith("__")
        for holder in (test_format, *additions)
        for name in vars(holder)
    )


def describe_format(test_format: Any, is_patched: bool) -> object:
    if test_format is None:
        return "none"
    if behaves_as(test_format, "GoogleTest"):
        return {
            "google_test": {
                "folders": [str(folder) for folder in test_format.test_sub_dirs],
                "suffixes": sorted(test_format.test_suffixes),
                "prefixes": sorted(getattr(test_format, "test_prefixes", None) or ()),
                "wrapper": [
                    str(word) for word in getattr(test_format, "run_under", ())
                ],
                "python": sys.executable,
            }
        }
    is_plain = behaves_as(test_format, "ShTest") and not is_patched
    return "sh_test" if is_plain else "python"


def describe_substitution(pattern: Any, value: object) -> tuple[str, str, bool]:
    if isinstance(pattern, re.Pattern):
        flags = "".join(
            letter for flag, letter in INLINE_FLAGS.items() if pattern.flags & flag
        )
        pattern = f"(?{flags}){pattern.pattern}" if flags else pattern.pattern
    if type(value).__name__ != "SubstituteCaptures":
        return pattern, str(value), False
    # costlit fills in the groups, and knows no other escapes.
    template = re.sub(
        r"\\.", lambda escape: ESCAPES.get(escape[0], escape[0]), str(value)
    )
    return pattern, template, True


def describe(
    config: Any, test_format: Any, lit_config: Any, is_patched: bool
) -> dict[str, Any]:
    substitutions = [
        *getattr(test_format, "extra_substitutions", ()),
        *config.substitutions,
    ]
    values = [*substitutions, *config.environment.items()]
    defect = next(
        (f"gives '{name}' the value None" for name, value in values if value is None),
        None,
    )
    is_external = bool(getattr(test_format, "execute_external", False))
    # Only lit's own runner starts bash in another way.
    has_own_bash = is_external and bool(lit_config.useValgrind or lit_config.bashPath)
    if has_own_bash and IMPORTER.is_stand_in:
        defect = f"runs bash under valgrind or from bashPath, which {NEEDS_PACKAGE}"
    retries = getattr(config, "test_retry_attempts", None)
    timeout = config.maxIndividualTestTime or lit_config.maxIndividualTestTime
    return {
        "name": str(config.name),
        "format": describe_format(test_format, is_patched or has_own_bash),
        "suffixes": list(config.suffixes),
        "excludes": [str(name) for name in config.excludes],
        "features": [str(name) for name in config.available_features],
        "limit_to_features": list(config.limit_to_features),
        "substitutions": [describe_substitution(*pair) for pair in substitutions],
        "recursion_limit": config.recursiveExpansionLimit,
        "preamble": list(getattr(test_format, "preamble_commands", ())),
        "environment": [
            (to_wire(name), to_wire(str(value)))
            for name, value in config.environment.items()
        ],
        "external_shell": is_external,
        "pipefail": bool(config.pipefail),
        "unsupported": bool(config.unsupported),
        "standalone": bool(config.standalone_tests),
        "timeout": timeout or 0,
        "retries": lit_config.maxRetriesPerTest if retries is None else retries,
        "parallelism_group": describe_group(config.parallelism_group, lit_config),
        "chooses_groups": callable(config.parallelism_group),
        "skips_execution": bool(lit_config.noExecute),
        "profiles_each_line": bool(lit_config.per_test_coverage),
        "has_test_updaters": bool(lit_config.own_test_updaters()),
        "valgrind": list(lit_config.valgrindArgs) if lit_config.useValgrind else [],
        "defect": defect,
    }


def describe_group(group: object, lit_config: Any) -> tuple[str, int] | None:
    size = lit_config.parallelism_groups.get(group)
    return (str(group), size) if size else None


def root_of(setting: str | None, default: str) -> str:
    return os.path.abspath(setting or default)
