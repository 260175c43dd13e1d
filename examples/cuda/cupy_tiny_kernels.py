"""Updates many short vectors one by one. With --fixed, one kernel updates them all."""

import sys

import cupy

vectors = cupy.ones((50_000, 1000), dtype=cupy.float32)
for _ in range(4):
    if "--fixed" in sys.argv:
        vectors *= 1.01
    else:
        for vector in vectors:
            cupy.multiply(vector, 1.01, out=vector)  # blame: tiny-kernels
print(float(vectors.sum()))
