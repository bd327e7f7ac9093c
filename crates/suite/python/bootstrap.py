"""Receives the helper's modules on standard input and starts its server."""

from __future__ import annotations

import gc
import json
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType

# Importing lit makes many objects and no garbage, so frequent collections only delay the first test.
gc.set_threshold(100_000)
# Both streams are sockets to costlit, which configs and their programs must not disturb.
conversation = os.dup(0)
worker_sockets = os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
# `python -c` searches the working directory, where any folder called lit would pass for the package.
sys.path[:] = [folder for folder in sys.path if folder]

requests = os.fdopen(conversation, "rb")
SOURCES: dict[str, str] = json.loads(requests.readline())


class HelperModules:
    """Compiles a module only when it is imported: most runs need few of them."""

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in SOURCES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code = compile(SOURCES[module.__name__], "<costlit>", "exec")
        exec(code, vars(module))  # noqa: S102


sys.meta_path.insert(0, HelperModules())
__import__("costlit_server").serve(requests, worker_sockets)
