"""Makes each batch on the CPU, while the GPU waits. With --fixed, the GPU makes it."""

import sys

import numpy as np
import torch

generator = np.random.default_rng(0)
weights = torch.randn(128, 500_000, device="cuda")
for _ in range(500):
    if "--fixed" in sys.argv:
        batch = torch.randn(256, 128, 16, device="cuda").mean(dim=2)
    else:
        rows = generator.standard_normal((256, 128, 16), dtype=np.float32).mean(axis=2)  # blame: host-bound
        batch = torch.from_numpy(rows).cuda()
    result = batch @ weights
print(result.sum().item())
