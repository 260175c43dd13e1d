"""Healthy PyOpenCL programs that look, at a glance, like faulty ones. The argument names one."""

import contextlib
import os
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


def events_awaited_one_by_one_and_held_at_exit():
    worker = Worker()
    events = [worker.relax(20) for _ in range(3000)]
    for event in events:
        event.wait()
    print(len(events), flush=True)
    os._exit(0)


def events_that_one_marker_waits_for():
    worker = Worker()
    cl.enqueue_marker(worker.queue, wait_for=[worker.relax(20) for _ in range(3000)]).wait()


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


def thread_pool_whose_contexts_are_freed():
    barrier = threading.Barrier(4)

    def work():
        worker = Worker()
        worker.relax().wait()
        barrier.wait()

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def tiles_prepared_before_queued_work():
    worker = Worker()
    tiles = []
    for _ in range(40):
        tiles.append(cl.array.to_device(worker.queue, np.arange(1 << 18, dtype=np.float32)))
        worker.relax(1, tiles[-1])
    for tile in tiles[:4]:
        worker.relax(2000, tile)
    worker.queue.finish()


def views_that_are_freed():
    worker = Worker()
    for _ in range(60):
        view = cl.Buffer(worker.context, 0, 1 << 20).get_sub_region(0, 4 * COUNT)
        worker.kernel(worker.queue, (COUNT,), None, view, np.int32(10))
    worker.queue.finish()


def words_that_only_sound_random():
    source = """
    int rnd(float x) { return (int)(x + 0.5f); }
    kernel void pcg_step(global float* x, global float* out) {
      out[get_global_id(0)] = 2 * x[get_global_id(0)];
    }
    kernel void rounded(global float* x, global int* out) {
      out[get_global_id(0)] = rnd(x[get_global_id(0)]);
    }
    kernel void fixed_point(global float* x, global uint* out) {
      out[get_global_id(0)] = (uint)(x[get_global_id(0)] * 1e-5f * 4294967296.0f);
    }
    """
    worker = Worker()
    out = cl.array.empty_like(worker.values)
    for kernel in cl.Program(worker.context, source).build().all_kernels():
        for _ in range(4):
            kernel(worker.queue, (COUNT,), None, worker.values.data, out.data)
            out.get()


def maximum_of_fresh_draws():
    worker = Worker()
    generator = PhiloxGenerator(worker.context, seed=1)
    for _ in range(5):
        print(cl.array.max(generator.uniform(worker.queue, COUNT, np.int32, a=0, b=1000)).get())


def count_that_a_random_walk_conserves():
    source = """
    kernel void hop(global uint* walkers, global int* alive) {
      uint next = walkers[get_global_id(0)] * 1664525u + 1013904223u;
      walkers[get_global_id(0)] = next;
      if (get_global_id(0) == 0) *alive = 10000;
    }
    """
    worker = Worker()
    program, alive = cl.Program(worker.context, source).build(), cl.array.empty(worker.queue, 1, np.int32)
    for _ in range(5):
        cl.Kernel(program, "hop")(worker.queue, (COUNT,), None, worker.values.data, alive.data)
        print(alive.get())


def tuner_that_tries_variants():
    worker = Worker()
    for group in (16, 32, 64, 128):
        for unroll in (1, 2, 4):
            kernel = (
                cl.Program(worker.context, SOURCE).build([f"-DGROUP={group}", f"-DUNROLL={unroll}"]).relax
            )
            kernel(worker.queue, (COUNT,), (group,), worker.values.data, np.int32(10)).wait()


def feature_tried_after_the_work():
    worker = Worker()
    worker.relax().wait()
    with contextlib.suppress(cl.RuntimeError):
        cl.Program(worker.context, "#error no half precision").build()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
