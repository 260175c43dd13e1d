"""Every job gets a context of its own. The twin makes one for all."""

import numpy as np
import pyopencl as cl
from opencl_sample import BEST_DEVICE, FIXED, RELAX, make_values, print_first, sized


def run_jobs(jobs: int) -> None:
    context = cl.Context([BEST_DEVICE])  # blame: context-churn
    queue = cl.CommandQueue(context)
    relax = cl.Program(context, RELAX).build().relax
    for _ in range(jobs):
        values = make_values(context, 4096)
        relax(queue, (4096,), None, values, np.int32(100))
        print_first(queue, values)


JOBS = sized(24, 6)
if FIXED:
    run_jobs(JOBS)
else:
    for _ in range(JOBS):
        run_jobs(1)
