"""The kernel uses a constant that nothing defines. The twin defines it."""

import pyopencl as cl
from opencl_sample import FIXED, make_values, open_queue, print_first

SOURCE = """
kernel void advance(global float* values) {
  values[get_global_id(0)] += STEP;
}
"""

queue = open_queue()
values = make_values(queue.context, 4096)
options = ["-DSTEP=0.5f"] if FIXED else []
program = cl.Program(queue.context, SOURCE).build(options)  # blame: opencl-build-failed
program.advance(queue, (4096,), None, values)
print_first(queue, values)
