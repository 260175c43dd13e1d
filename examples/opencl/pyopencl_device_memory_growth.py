"""A history keeps every step's array on the device. The twin keeps only the last few."""

from collections import deque

import numpy as np
import pyopencl as cl
import pyopencl.array
from opencl_sample import FIXED, RELAX, open_queue, sized

queue = open_queue()
relax = cl.Program(queue.context, RELAX).build().relax
state = cl.array.to_device(queue, np.arange(1 << 18, dtype=np.float32))
history: deque[cl.array.Array] = deque(maxlen=3 if FIXED else None)
for _ in range(100):
    relax(queue, state.shape, None, state.data, np.int32(sized(20, 100_000)))
    history.append(state.copy())  # blame: device-memory-growth
    queue.finish()
print("the first value is", history[-1].get()[0])
