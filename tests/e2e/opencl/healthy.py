"""Healthy PyOpenCL programs that look, at a glance, like faulty ones. The argument names one."""

import sys
import threading
from collections import deque

import numpy as np
import pyopencl as cl
import pyopencl.array
import pyopencl.tools
from pyopencl.clrandom import PhiloxGenerator

SOURCE = """
kernel void relax(global float* values, int rounds) {
  float value = values[get_global_id(0)];
  for (int i = 0; i < rounds; ++i) value = 0.99999f * value + 0.001f;
  values[get_global_id(0)] = value;
}
kernel void walk(global uint* states, global int* finished) {
  states[get_global_id(0)] = states[get_global_id(0)] * 1664525u + 1013904223u;
  *finished = 1;
}
"""
DEVICE = cl.get_platforms()[0].get_devices()[0]
COUNT = 1 << 14


class Worker:
    def __init__(self, properties=0, count=COUNT):
        self.context = cl.Context([DEVICE])
        self.queue = cl.CommandQueue(self.context, properties=properties)
        self.program = cl.Program(self.context, SOURCE).build()
        self.kernel = self.program.relax
        self.values = cl.array.to_device(self.queue, np.arange(count, dtype=np.float32))

    def relax(self, rounds=100, values=None, **options):
        values = self.values if values is None else values
        return self.kernel(self.queue, values.shape, None, values.data, np.int32(rounds), **options)


def context_for_each_thread():
    def work():
        worker = Worker()
        for _ in range(20):
            worker.relax()
        worker.queue.finish()

    threads = [threading.Thread(target=work) for _ in range(12)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def events_kept_for_their_times():
    worker = Worker(cl.command_queue_properties.PROFILING_ENABLE)
    events = [worker.relax(20) for _ in range(3000)]
    worker.queue.finish()
    print(sum(event.profile.end - event.profile.start for event in events))


def events_kept_for_one_wait():
    worker = Worker(cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
    events = [worker.relax(20)]
    for _ in range(3000):
        events.append(worker.relax(20, wait_for=events[-1:]))
    cl.wait_for_events(events)


def pool_that_levels_off():
    worker = Worker(count=1 << 18)
    pool = cl.tools.MemoryPool(cl.tools.ImmediateAllocator(worker.queue))
    window = deque(maxlen=30)
    for _ in range(200):
        window.append(cl.array.empty(worker.queue, 1 << 18, np.float32, allocator=pool))
        worker.relax(10).wait()


def buffers_made_up_front():
    worker = Worker()
    tiles = [cl.array.to_device(worker.queue, np.arange(1 << 18, dtype=np.float32)) for _ in range(60)]
    for tile in tiles:
        worker.relax(10, tile)
    worker.queue.finish()


def host_changes_one_value():
    worker = Worker(count=1 << 21)
    for step in range(100):
        worker.relax(1)
        host = worker.values.get()
        host[len(host) // 3] = -step
        worker.values.set(host)


def generator_that_advances():
    worker = Worker()
    generator = PhiloxGenerator(worker.context, seed=1)
    for _ in range(8):
        numbers = generator.uniform(worker.queue, COUNT, np.float32)
        print(worker.values.get()[1], numbers.get()[0])


def generator_whose_flag_is_read():
    worker = Worker()
    walk, finished = worker.program.walk, cl.array.empty(worker.queue, 1, np.int32)
    for _ in range(8):
        walk(worker.queue, (COUNT,), None, worker.values.data, finished.data)
        print(finished.get())


def build_that_is_retried():
    worker = Worker()
    try:
        cl.Program(worker.context, SOURCE + "#error no half precision").build()
    except cl.RuntimeError:
        worker.kernel = cl.Program(worker.context, SOURCE).build().relax
    worker.relax().wait()


def results_through_maps():
    worker = Worker(count=1 << 18)
    for _ in range(60):
        worker.relax(30)
        mapped = worker.values.map_to_host()
        mapped[0] += 1
        mapped.base.release(worker.queue)
    worker.queue.finish()


def shared_memory():
    worker = Worker()
    for _ in range(60):
        shared = cl.SVM(cl.csvm_empty(worker.context, 1 << 18, np.float32))
        cl.enqueue_copy(worker.queue, shared, np.arange(1 << 18, dtype=np.float32))
        worker.kernel(worker.queue, (1 << 18,), None, shared, np.int32(30)).wait()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
