"""The program takes the first platform's first device, which may be a CPU. The twin looks for a GPU."""

import numpy as np
import pyopencl as cl
from opencl_sample import BEST_DEVICE, FIXED, RELAX, make_values, print_first

device = BEST_DEVICE if FIXED else cl.get_platforms()[0].get_devices()[0]
context = cl.Context([device])  # blame: opencl-cpu-device
queue = cl.CommandQueue(context)
values = make_values(context, 1 << 16)
cl.Program(context, RELAX).build().relax(queue, (1 << 16,), None, values, np.int32(1000))
print_first(queue, values)
