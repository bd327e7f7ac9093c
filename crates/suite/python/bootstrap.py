"""Receives the helper's modules on standard input and starts its server."""

import json
import os
import sys
import types

# Configs and the programs that they start must not disturb the conversation with costlit.
requests = os.fdopen(os.dup(0), encoding="utf-8")
replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
# `python -c` searches the working directory, where any folder called lit would pass for the package.
sys.path[:] = [folder for folder in sys.path if folder]

options = json.loads(requests.readline())
for name, source in options["modules"]:
    sys.modules[name] = types.ModuleType(name)
    exec(compile(source, "<costlit>", "exec"), vars(sys.modules[name]))  # noqa: S102
sys.modules["costlit_server"].serve(options, requests, replies)
