"""Each launch works on a few values. The twin covers them all with one."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first

queue = open_queue()
count = 1 << 20
values = make_values(queue.context, count)
relax = cl.Program(queue.context, RELAX).build().relax
piece = count if FIXED else 16
for at in range(0, count, piece):
    relax(queue, (piece,), None, values, np.int32(1), global_offset=(at,))  # blame: tiny-kernels
print_first(queue, values)
