"""Estimates pi by throwing darts at a square, several times over.

Each estimate makes a context of its own, which PyOpenCL's caches then keep alive, and a generator that starts
from the same seed. The twin makes both once.
"""

import numpy as np
import pyopencl as cl
from opencl_sample import BEST_DEVICE, FIXED, sized
from pyopencl.clrandom import PhiloxGenerator
from pyopencl.reduction import ReductionKernel

DARTS = sized(1 << 20, 1 << 26)


class Thrower:
    def __init__(self) -> None:
        context = cl.Context([BEST_DEVICE])  # blame: context-churn
        self.queue = cl.CommandQueue(context)
        self.generator = PhiloxGenerator(context, seed=42)
        self.count_hits = ReductionKernel(
            context, np.int32, "0", "a + b", "dot(darts[i], darts[i]) < 1", "const float2* darts"
        )

    def estimate_pi(self) -> float:
        darts = cl.array.empty(self.queue, DARTS, cl.cltypes.float2)
        self.generator.fill_uniform(darts)  # blame: repeated-random
        return 4 * int(self.count_hits(darts).get()) / DARTS


for number in range(6):
    if number == 0 or not FIXED:
        thrower = Thrower()
    print(f"estimate {number + 1}: {thrower.estimate_pi():.6f}")
