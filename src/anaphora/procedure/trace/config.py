"""A tracing model's folder."""

from anaphora.runtime.heads import HeadConfig

TAGGER_GRAPH = "tagger.onnx"
LINKER_GRAPH = "linker.onnx"


class TraceConfig(HeadConfig):
    task: str = "trace"
