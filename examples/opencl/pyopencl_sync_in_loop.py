"""Every step reads a value back to see whether the work is done. The twin looks once in 1,000 steps."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first, sized

queue = open_queue()
count = sized(256, 1 << 20)
values = make_values(queue.context, count)
relax = cl.Program(queue.context, RELAX).build().relax
relax.set_args(values, np.int32(sized(100, 500)))
first = np.zeros(1, np.float32)
for step in range(20_000):
    cl.enqueue_nd_range_kernel(queue, relax, (count,), None)
    if step % (1000 if FIXED else 1) == 0:
        cl.enqueue_copy(queue, first, values)  # blame: sync-in-loop
        if first[0] > 1000:
            break
print_first(queue, values)
