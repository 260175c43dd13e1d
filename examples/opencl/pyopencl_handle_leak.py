"""Every job's queue is kept in a list for ever. The twin uses one queue for all."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first, sized

queues = [open_queue()]
context = queues[0].context
count = sized(1 << 14, 1 << 22)
values = make_values(context, count)
relax = cl.Program(context, RELAX).build().relax
for _ in range(80):
    if not FIXED:
        queues.append(cl.CommandQueue(context))  # blame: handle-leak
    relax(queues[-1], (count,), None, values, np.int32(sized(500, 20_000))).wait()
print_first(queues[0], values)
