"""Every step builds the same program again. The twin builds it once."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, RELAX, make_values, open_queue, print_first, sized

queue = open_queue()
values = make_values(queue.context, 4096)
for step in range(sized(24, 600)):
    if step == 0 or not FIXED:
        relax = cl.Program(queue.context, RELAX).build().relax  # blame: repeated-compilation
    relax(queue, (4096,), None, values, np.int32(100))
print_first(queue, values)
