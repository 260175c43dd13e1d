"""Sums the positive elements of a tensor, many times. With --fixed, the CPU never waits inside the loop."""

import sys

import torch

x = torch.randn(12_000_000, device="cuda")
total = torch.zeros((), device="cuda")
for _ in range(12_000):
    if "--fixed" in sys.argv:
        total += x.clamp(min=0).cumsum(0)[-1]
    else:
        total += x[x > 0].cumsum(0)[-1]  # blame: sync-in-loop
print(total.item())
