"""Runs a workload under torch.profiler: under_torch_profiler.py SCRIPT.py|LIBRARY.so COUNT"""

import ctypes
import os
import runpy
import sys

import torch

del sys.argv[0]
torch.profiler.profile().start()
if sys.argv[0].endswith(".py"):
    runpy.run_path(sys.argv[0], run_name="__main__")
else:
    ctypes.CDLL(sys.argv[0]).time_launches(ctypes.c_long(int(sys.argv[1])))
sys.stdout.flush()
# Only the loop is compared, and the profiler's summary of it takes minutes.
os._exit(0)
