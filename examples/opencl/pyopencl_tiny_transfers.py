"""The input goes up one value at a time. The twin sends it in one copy."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first

queue = open_queue()
data = 1 / np.arange(1, 50_001, dtype=np.float32)
values = make_values(queue.context, data.size)
relax = cl.Program(queue.context, RELAX).build().relax
piece = data.size if FIXED else 1
for at in range(0, data.size, piece):
    cl.enqueue_copy(queue, values, data[at : at + piece], dst_offset=4 * at)  # blame: tiny-transfers
relax(queue, data.shape, None, values, np.int32(100))
print_first(queue, values)
