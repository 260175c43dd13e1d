"""An option for debugging was left in. The twin builds without it."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first, sized

queue = open_queue()
count = sized(1 << 15, 1 << 22)
values = make_values(queue.context, count)
options = [] if FIXED else ["-cl-opt-disable"]
relax = cl.Program(queue.context, RELAX).build(options).relax  # blame: debug-build
for _ in range(10):
    relax(queue, (count,), None, values, np.int32(sized(2000, 4000)))
print_first(queue, values)
