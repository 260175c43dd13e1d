"""Every batch makes its generator anew, from one seed. The twin makes it once."""

import numpy as np
from opencl_sample import FIXED, open_queue
from pyopencl.clrandom import PhiloxGenerator

queue = open_queue()
for batch in range(4):
    if batch == 0 or not FIXED:
        generator = PhiloxGenerator(queue.context, seed=42)
    numbers = generator.uniform(queue, 1 << 16, np.float32)  # blame: repeated-random
    print("batch", batch, "has a mean of", numbers.get().mean())
