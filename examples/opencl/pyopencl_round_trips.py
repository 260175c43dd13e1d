"""Every step's result comes down, and goes up again as the next input. The twin leaves it there."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first, sized

queue = open_queue()
host = np.empty(1 << 21, np.float32)
values = make_values(queue.context, host.size)
relax = cl.Program(queue.context, RELAX).build().relax
for _ in range(sized(1000, 500)):
    relax(queue, host.shape, None, values, np.int32(1))
    if not FIXED:
        cl.enqueue_copy(queue, host, values)
        cl.enqueue_copy(queue, values, host)  # blame: round-trips
print_first(queue, values)
