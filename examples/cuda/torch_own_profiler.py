"""Counts its own kernels with torch.profiler. With --first, the profiler starts before any use of the GPU."""

import sys

import torch

if "--first" not in sys.argv:
    (torch.ones(1000, device="cuda") * 2).sum().item()
with torch.profiler.profile() as profile:
    x = torch.empty(1000, device="cuda")
    for _ in range(1000):
        x.sin_()
    torch.cuda.synchronize()
on_gpu = [event for event in profile.events() if event.device_type == torch.autograd.DeviceType.CUDA]
print(sum("sin_kernel" in event.name for event in on_gpu), "kernels")
