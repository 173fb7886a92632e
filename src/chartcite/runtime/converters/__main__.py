"""Run one converter: `python -m chartcite.runtime.converters NAME SETTINGS_AS_JSON`."""

import importlib
import json
import sys

try:
    importlib.import_module(f"chartcite.runtime.converters.{sys.argv[1]}").convert(**json.loads(sys.argv[2]))
except Exception as error:
    print(" ".join(f"{type(error).__name__}: {error}".split())[:300].rstrip("."))
    raise
