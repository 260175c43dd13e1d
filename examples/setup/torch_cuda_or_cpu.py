"""Multiplies matrices on the GPU if there is one, and otherwise on the CPU. With --cpu, it never asks."""

import sys
import time

import torch

use_gpu = "--cpu" not in sys.argv and torch.cuda.is_available()  # blame: devices-hidden
x = torch.rand(2048, 2048, device="cuda" if use_gpu else "cpu")
end = time.monotonic() + 1
while time.monotonic() < end:
    x = torch.softmax(x @ x, dim=1)  # blame: gpu-never-requested
print(f"sum {x.sum().item():.0f}, on {x.device.type}")
