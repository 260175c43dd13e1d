"""Faults in other shapes than the gallery's. The argument names one."""

import multiprocessing
import sys

import numpy as np
import pyopencl as cl
from healthy import COUNT, SOURCE, Worker
from pyopencl.clrandom import PhiloxGenerator


def value_pasted_into_the_source():
    worker = Worker()
    for step in range(16):
        source = SOURCE.replace("0.001f", f"{step / 1000}f")
        kernel = cl.Program(worker.context, source).build().relax  # blame: repeated-compilation
        kernel(worker.queue, (COUNT,), None, worker.values.data, np.int32(10))
    worker.queue.finish()


def helper_that_takes_host_arrays():
    worker = Worker()

    def relaxed(host):
        values = cl.array.to_device(worker.queue, host)  # blame: round-trips
        worker.relax(0, values)
        return values.get()

    host = np.arange(1 << 22, dtype=np.float32)
    for _ in range(80):
        host = relaxed(host)


def events_kept_for_nothing():
    worker = Worker()
    events = []
    for step in range(3000):
        # blame: handle-leak
        events.append(worker.kernel(worker.queue, (COUNT,), None, worker.values.data, np.int32(20)))
        if step % 200 == 199:
            worker.queue.finish()


def draw(barrier):
    worker = Worker()
    barrier.wait()
    generator = PhiloxGenerator(worker.context, seed=1)
    print(generator.uniform(worker.queue, COUNT, np.float32).get()[0])  # blame: repeated-random


def one_seed_in_every_process():
    spawn = multiprocessing.get_context("spawn")
    barrier = spawn.Barrier(2)
    processes = [spawn.Process(target=draw, args=(barrier,)) for _ in range(2)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
