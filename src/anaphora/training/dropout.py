"""Dropout for the heads."""

import torch
from torch import Tensor


def drop(x: Tensor, rate: float, training: bool) -> Tensor:
    # Several times faster on a CPU than torch's own dropout.
    return x * ((torch.rand_like(x) >= rate) / (1 - rate)) if training else x
