"""Stands in for `lit.TestRunner`, by handing RUN lines back to costlit. The names are lit's."""

from __future__ import annotations

import os
from collections.abc import Sequence

import standin_test


def getTempPaths(test: standin_test.Test) -> tuple[str, str]:
    folder, name = os.path.split(test.getExecPath())
    return os.path.join(folder, "Output"), os.path.join(folder, "Output", name)


def executeShTest(
    test: standin_test.Test,
    litConfig: object,
    useExternalSh: bool,
    extra_substitutions: Sequence[tuple[str, str]] = (),
    preamble_commands: Sequence[str] = (),
) -> standin_test.Result:
    import costlit_worker  # Only workers get here.
    import standin_formats

    test_format = standin_formats.ShTest(
        useExternalSh, extra_substitutions, preamble_commands
    )
    answer = costlit_worker.run_natively(test, test_format, litConfig)
    # A format sees the verdict as it is before XFAIL applies.
    plain = {"XFAIL": "FAIL", "XPASS": "PASS"}.get(answer["code"])
    if plain:
        test.xfails.append("*")
    code = getattr(standin_test, plain or answer["code"])
    return standin_test.Result(code, answer["output"], None, *answer["attempts"])
