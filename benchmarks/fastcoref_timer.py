"""fastcoref's side of speed.py, which runs this in an environment that has fastcoref.

The model has F-coref's architecture (Otmazgin et al. 2022: six layers of RoBERTa under a start-to-end head)
and untrained weights. It keeps a fixed share of spans, so its work hardly depends on what it has learnt.
Each line on standard input is a JSON list of texts, and is answered by the seconds that they took.
"""

import json
import sys
import tempfile
import time

import spacy
import torch
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from transformers import AutoConfig, AutoTokenizer

ENCODER = "FacebookAI/roberta-base"
HEAD = {
    "dropout_prob": 0.3,
    "ffnn_size": 1024,
    "max_segment_len": 512,
    "max_span_length": 30,
    "top_lambda": 0.25,
}


def main(threads):
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    config = AutoConfig.from_pretrained(ENCODER, num_hidden_layers=6)
    config.coref_head = HEAD
    with tempfile.TemporaryDirectory() as folder:
        FCorefModel(config).save_pretrained(folder)
        AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
        model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    for line in sys.stdin:
        texts = json.loads(line)
        start = time.perf_counter()
        model.predict(texts)
        print(time.perf_counter() - start, flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
