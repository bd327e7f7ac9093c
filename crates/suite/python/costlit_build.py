"""Finds out what a build's `llvm-lit` script would tell lit."""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class MainCalled(BaseException):
    """Carries the parameters that the script gave to lit's `main`."""


class InterceptedMain:
    """Imports a `lit.main` that ends the script instead of running tests."""

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "lit.main" else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        def main(builtin_params: dict[str, Any] | None = None) -> None:
            raise MainCalled(builtin_params or {})

        vars(module)["main"] = main


def parameters_of(script: str) -> dict[str, Any]:
    """Runs the script up to lit's `main`. What it adds to `sys.path` stays there."""
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")
    interceptor, sys.argv = InterceptedMain(), [script]
    sys.modules.pop("lit.main", None)
    sys.meta_path.insert(0, interceptor)
    try:
        exec(code, {"__name__": "__main__", "__file__": script})  # noqa: S102
    except MainCalled as called:
        return dict(called.args[0])
    finally:
        sys.meta_path.remove(interceptor)
        sys.modules.pop("lit.main", None)
    raise ValueError("the script does not call lit.main.main")
