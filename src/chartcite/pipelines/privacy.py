"""Closes the side channels that would otherwise get patient text while stages run."""

import contextlib
import logging
import os
import threading
import warnings
from collections.abc import Iterator

from haystack.telemetry import _telemetry
from haystack.tracing.tracer import disable_tracing, enable_tracing, tracer

from chartcite.pipelines.network_guard import local_only

_SNAPSHOTS = "HAYSTACK_PIPELINE_SNAPSHOT_SAVE_ENABLED"
# The switches are process-wide, so batches take turns: one that ended would reopen them under another.
_one_batch_at_a_time = threading.RLock()


@contextlib.contextmanager
def private(*, allow_remote: bool, debug: bool) -> Iterator[None]:
    """Switch off telemetry, tracing, snapshots, logs, warnings and the network, then put them back as they were."""
    with _one_batch_at_a_time, contextlib.ExitStack() as restore:
        restore.callback(setattr, _telemetry, "telemetry", _telemetry.telemetry)
        _telemetry.telemetry = None
        restore.callback(enable_tracing, tracer.actual_tracer)
        disable_tracing()
        if _SNAPSHOTS in os.environ:
            restore.callback(os.environ.update, {_SNAPSHOTS: os.environ.pop(_SNAPSHOTS)})
        if not debug:
            restore.callback(logging.disable, logging.root.manager.disable)
            logging.disable(logging.CRITICAL)
            restore.enter_context(warnings.catch_warnings(action="ignore"))
        if not allow_remote:
            restore.enter_context(local_only())
        yield
