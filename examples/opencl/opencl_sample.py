"""What the PyOpenCL samples share."""

import sys

import numpy as np
import pyopencl as cl

FIXED = "--fixed" in sys.argv

RELAX = """
kernel void relax(global float* values, int rounds) {
  float value = values[get_global_id(0)];
  for (int i = 0; i < rounds; ++i) value = 0.99999f * value + 0.001f;
  values[get_global_id(0)] = value;
}
"""

DEVICES = [device for platform in cl.get_platforms() for device in platform.get_devices()]
GPUS = [device for device in DEVICES if device.type & cl.device_type.GPU]
BEST_DEVICE = (GPUS or DEVICES)[0]


def sized(for_cpu: int, for_gpu: int) -> int:
    """The samples do as much work as takes about a second on either."""
    return for_gpu if GPUS else for_cpu


def open_queue() -> cl.CommandQueue:
    return cl.CommandQueue(cl.Context([BEST_DEVICE]))


def make_values(context: cl.Context, count: int) -> cl.Buffer:
    return cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=np.arange(count, dtype=np.float32))


def print_first(queue: cl.CommandQueue, values: cl.Buffer) -> None:
    first = np.empty(1, np.float32)
    cl.enqueue_copy(queue, first, values)
    print("the first value is", first[0])
