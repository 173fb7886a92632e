"""Running ONNX graphs: one thread a call, and as many calls at once as there are cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """The number of threads to use: CHARTCITE_THREADS, or else the cores that this process may run on."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(os.environ.get("CHARTCITE_THREADS") or min(allowed or 1, 16))


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`work` on every item, in order. On small models this beats splitting each call between threads."""
    with ThreadPoolExecutor(cores()) as pool:
        calls = [pool.submit(copy_context().run, work, item) for item in items]
        return [call.result() for call in calls]


class Graph:
    """An ONNX graph that any number of threads may call."""

    def __init__(self, path: Path) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for a host program that loaded it before the switch was set
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(path),
            options,
            providers=["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # on a CPU the fused kernel is slower than its parts
        )
        self._inputs = [node.name for node in self._session.get_inputs()]

    def __call__(self, **inputs: NDArray[Any]) -> list[Floats]:
        outputs: list[Floats] = self._session.run(None, {name: inputs[name] for name in self._inputs})
        return outputs


def softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


def unit_rows(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
