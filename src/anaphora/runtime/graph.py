"""An ONNX graph, ready to run."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import onnxruntime
from numpy.typing import NDArray

from anaphora.errors import InputError, ModelError

Array = NDArray[Any]
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}
_SLOWER_FUSED = ["SkipLayerNormFusion"]


def thread_count(threads: int | None) -> int:
    """The number asked for, else the cores that this process may use, up to the 8 that still help."""
    if threads is None:
        return min(
            8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        )
    if threads < 1:
        raise InputError(f"threads is {threads}; give 1 or more")
    return threads


class Graph:
    """Takes and gives arrays by name. Inputs that the graph doesn't ask for are ignored.

    That lets a later release offer more features while a model saved by this one keeps running.
    """

    def __init__(self, path: Path, threads: int, device: str = "cpu", weights: Path | None = None) -> None:
        """`weights` is the folder of the files that the graph points into, if that is not its own."""
        if device not in _PROVIDERS:
            raise InputError(f"no device {device!r}; use cpu or cuda")
        provider = _PROVIDERS[device]
        remedy = "install onnxruntime-gpu in place of onnxruntime, or use the device cpu"
        if provider not in onnxruntime.get_available_providers():
            raise ModelError(f"this ONNX Runtime has no CUDA; {remedy}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = 4
        options.enable_mem_pattern = False
        # Each graph has a thread pool of its own, which must not spin while another graph is running.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        if weights:
            options.add_session_config_entry(
                "session.model_external_initializers_file_folder_path", str(weights)
            )
        try:
            source = path.read_bytes() if weights else path
            self._session = onnxruntime.InferenceSession(
                source, options, providers=[provider], disabled_optimizers=_SLOWER_FUSED
            )
        except Exception as error:  # ONNX Runtime's errors share no narrower class
            cause = " ".join(str(error).split())[:200]
            raise ModelError(f"{path}: can't be loaded ({cause}); copy or train the model again") from None
        if provider not in self._session.get_providers():
            raise ModelError("ONNX Runtime could not start CUDA; check the driver, or use the device cpu")
        self._inputs = [node.name for node in self._session.get_inputs()]
        self._outputs = [node.name for node in self._session.get_outputs()]

    def __call__(self, inputs: Mapping[str, Array]) -> dict[str, Array]:
        results = self._session.run(self._outputs, {name: inputs[name] for name in self._inputs})
        return dict(zip(self._outputs, results, strict=True))
