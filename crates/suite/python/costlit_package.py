"""Imports the `lit` package or else a stand-in, and notices what configs change in it."""

from __future__ import annotations

import contextlib
import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# The helper's module that stands in for each of lit's.
STAND_INS = {
    "lit": "standin_lit",
    "lit.formats": "standin_formats",
    "lit.formats.base": "standin_formats",
    "lit.formats.googletest": "standin_formats",
    "lit.formats.shtest": "standin_formats",
    "lit.LitConfig": "costlit_objects",
    "lit.Test": "standin_test",
    "lit.TestingConfig": "costlit_objects",
    "lit.TestRunner": "standin_runner",
    "lit.util": "standin_util",
}
# Under lit these are loaded already, and configs use them after `import lit`.
PRELOADED = ["formats", "LitConfig", "Test", "TestingConfig", "TestRunner", "util"]
# The modules whose work costlit always does itself.
REPLACED = (
    "cl_arguments discovery display LitConfig main reports run TestingConfig worker"
)
# Where LLVM's sources and installations keep the package, by the setting that names them.
PACKAGE_FOLDERS = [
    ("llvm_src_root", "utils/lit"),
    ("llvm_tools_dir", "../utils/lit"),
    ("llvm_tools_dir", "../build/utils/lit"),
]
NEEDS_PACKAGE = (
    f"needs the lit package: pass --build, or run {sys.executable} -m pip install lit"
)


class Importer:
    """Sees every import from `lit`."""

    def __init__(self) -> None:
        self.is_stand_in = False
        # The config that is being evaluated, which may know where LLVM is.
        self.config: object = None
        self._originals: dict[str, tuple[object, dict[str, object]]] = {}

    def find_spec(
        self, name: str, path: Any, target: object = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] != "lit" or name.startswith("lit.llvm"):
            return None
        spec = None if self.is_stand_in else self._find_real(name, path)
        self.is_stand_in |= name == "lit" and spec is None
        if self.is_stand_in and name in STAND_INS:
            return ModuleSpec(name, Loader(None), is_package=True)  # type: ignore[arg-type]
        if spec and spec.loader:
            spec.loader = Loader(spec.loader)  # type: ignore[assignment]
        return spec

    def _find_real(self, name: str, path: Any) -> ModuleSpec | None:
        specs = [
            finder.find_spec(name, path)
            for finder in sys.meta_path
            if finder is not self
        ]
        if name == "lit":
            roots = [
                (getattr(self.config, key, None), below)
                for key, below in PACKAGE_FOLDERS
            ]
            folders = [os.path.join(root, below) for root, below in roots if root]
            specs.append(PathFinder.find_spec(name, folders))
        # A mere folder called lit has no origin.
        return next((spec for spec in specs if spec and spec.origin), None)

    def remember(self, module: ModuleType) -> None:
        """Notes what the module and its classes hold now."""
        self._originals[module.__name__] = module, dict(vars(module))
        for name, value in vars(module).items():
            homes = (module.__name__, STAND_INS.get(module.__name__))
            if isinstance(value, type) and value.__module__ in homes:
                self._originals[f"{module.__name__}.{name}"] = value, dict(vars(value))

    def patches(self) -> list[str]:
        """The names of what has been changed since."""
        changed = []
        for owner, (holder, original) in self._originals.items():
            # A new name counts where it may hide an inherited one, or one that only lit has.
            counts_new = self.is_stand_in or isinstance(holder, type)
            changed += [
                f"{owner}.{name}"
                for name, value in vars(holder).items()
                if original.get(name, None if counts_new else value) is not value
                and not (name.startswith("__") or isinstance(value, ModuleType))
            ]
        return changed


class Loader:
    """Loads a real module through its own loader, or else a stand-in."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if self._real:
            self._real.exec_module(module)
        else:
            _fill_stand_in(module)
        if module.__name__ == "lit.formats.shtest" and self._real:
            _allow_external_shell(module.ShTest)
        IMPORTER.remember(module)
        if module.__name__ == "lit":
            for name in PRELOADED:
                with contextlib.suppress(ModuleNotFoundError):
                    __import__(f"lit.{name}")


IMPORTER = Importer()


def _fill_stand_in(module: ModuleType) -> None:
    def missing(name: str) -> None:
        raise AttributeError(f"{module.__name__}.{name} {NEEDS_PACKAGE}")

    source = vars(__import__(STAND_INS[module.__name__]))
    hidden = ("__name__", "__spec__", "__loader__", "__package__")
    vars(module).update({name: source[name] for name in source if name not in hidden})
    vars(module)["__getattr__"] = missing


def _allow_external_shell(sh_test: Any) -> None:
    """lit 23 refuses `ShTest(True)`, which most suites that use `lit.llvm` still say."""
    original = sh_test.__init__

    def lenient(self: object, *args: object, **kwargs: object) -> None:
        original(self, *args[:3], **{**kwargs, "force_execute_external": True})

    if "force_execute_external" in original.__code__.co_varnames:
        sh_test.__init__ = lenient


def lit() -> Any:
    return __import__("lit")


def is_honoured(patch: str) -> bool:
    """Whether a change to the package reaches a test that runs in a worker."""
    if IMPORTER.is_stand_in:
        return patch == "lit.TestRunner.executeShTest" or patch.startswith(
            "lit.formats."
        )
    return patch.split(".")[1] not in REPLACED.split()
