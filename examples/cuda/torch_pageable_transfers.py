"""Uploads a batch for each matrix product. With --fixed, the batch lies in pinned memory."""

import sys

import torch

batch = torch.ones(4096, 4096, pin_memory="--fixed" in sys.argv)
weights = torch.randn(4096, 4096, device="cuda")
for _ in range(150):
    on_gpu = batch.to("cuda", non_blocking=True)  # blame: pageable-transfers
    result = on_gpu @ weights
print(result.sum().item())
