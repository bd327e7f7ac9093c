"""Stands in for `lit.util`. The names are lit's."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any


def pythonize_bool(value: object) -> bool:
    if not isinstance(value, str):
        return bool(value)
    if value.lower() in ("1", "true", "on", "yes"):
        return True
    if value.lower() in ("", "0", "false", "off", "no"):
        return False
    raise ValueError(f'"{value}" is not a valid boolean')


def make_word_regex(word: str) -> str:
    return rf"\b{word}\b"


def to_string(text: str | bytes) -> str:
    return text.decode(errors="replace") if isinstance(text, bytes) else text


def to_bytes(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else text.encode()


def usable_core_count() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def abs_path_preserve_drive(path: str) -> str:
    return os.path.realpath(path)


def mkdir_p(path: str) -> None:
    os.makedirs(path, exist_ok=True)


def listdir_files(
    dirname: str,
    suffixes: Collection[str] | None = None,
    exclude_filenames: Collection[str] | None = None,
    prefixes: Collection[str] | None = None,
) -> Iterator[str]:
    for entry in os.scandir(dirname):
        name = entry.name
        is_wanted = name.endswith(tuple(suffixes or [""])) and name.startswith(
            tuple(prefixes or [""])
        )
        if is_wanted and not (
            entry.is_dir() or name[0] == "." or name in (exclude_filenames or ())
        ):
            yield name


def which(command: str, paths: str | None = None) -> str | None:
    if os.path.isabs(command) and os.path.isfile(command):
        return os.path.normpath(command)
    folders = (paths or os.environ.get("PATH") or os.defpath).split(os.pathsep)
    candidates = (os.path.abspath(os.path.join(folder, command)) for folder in folders)
    return next(filter(os.path.isfile, candidates), None)


def checkToolsPath(dir: str, tools: Iterable[str]) -> bool:
    return all(os.path.exists(os.path.join(dir, tool)) for tool in tools)


def whichTools(tools: Collection[str], paths: str) -> str | None:
    return next(
        (folder for folder in paths.split(os.pathsep) if checkToolsPath(folder, tools)),
        None,
    )


class ExecuteCommandTimeoutException(Exception):
    """A command outlasted its timeout."""


def executeCommand(
    command: Sequence[str],
    cwd: str | None = None,
    env: Mapping[str, str] | None = None,
    input: str | bytes | None = None,
    timeout: float = 0,
    redirect_stderr: bool = False,
) -> tuple[str, str, int]:
    import subprocess  # Slow to import, and few configs need it.

    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env=env,
            input=to_bytes(input or b""),
            timeout=timeout or None,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if redirect_stderr else subprocess.PIPE,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise ExecuteCommandTimeoutException(str(error)) from error
    return to_string(done.stdout), to_string(done.stderr or b""), done.returncode


def isAIXTriple(target_triple: str) -> bool:
    return "aix" in target_triple


def addAIXVersion(target_triple: str) -> str:
    """The version is that of the host, and costlit does not run on AIX."""
    return target_triple


def isMacOSTriple(target_triple: str) -> bool:
    return "darwin" in target_triple or "macos" in target_triple


def _ask_macos_sdk(config: Any, flag: str) -> str | None:
    if not isMacOSTriple(config.target_triple) or not which("xcrun"):
        return None
    answer, _, status = executeCommand(["xcrun", "--sdk", "macosx", flag])
    return answer.strip() if status == 0 else None


def usePlatformSdkOnDarwin(config: Any, lit_config: object) -> None:
    sdk = _ask_macos_sdk(config, "--show-sdk-path")
    if sdk:
        config.environment["SDKROOT"] = sdk


def findPlatformSdkVersionOnMacOS(config: Any, lit_config: object) -> str | None:
    return _ask_macos_sdk(config, "--show-sdk-version")


def killProcessAndChildrenIsSupported() -> tuple[bool, str]:
    return True, ""


def memoize(f: Callable[..., Any]) -> Callable[..., Any]:
    return functools.lru_cache(maxsize=None)(f)
