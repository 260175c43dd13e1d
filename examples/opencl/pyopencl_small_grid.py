"""One work-item loops over all the values. The twin has a work-item for each."""

import numpy as np
import pyopencl as cl
from opencl_sample import FIXED, make_values, open_queue, print_first, sized

SOURCE = """
kernel void relax(global float* values, uint count) {
  for (uint at = get_global_id(0); at < count; at += get_global_size(0)) {
    float value = values[at];
    for (int i = 0; i < 1000; ++i) value = 0.99999f * value + 0.001f;
    values[at] = value;
  }
}
"""

queue = open_queue()
count = sized(1 << 17, 1 << 16)
values = make_values(queue.context, count)
relax = cl.Program(queue.context, SOURCE).build().relax
for _ in range(5):
    relax(queue, (count if FIXED else 1,), None, values, np.uint32(count))  # blame: small-grid
print_first(queue, values)
