"""Faults in other shapes than the gallery's. The argument names one."""

import multiprocessing
import os
import sys
import threading

import numpy as np
import pyopencl as cl
from healthy import COUNT, DEVICE, SOURCE, Worker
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


def history_kept_by_a_loop_that_never_waits():
    worker = Worker(count=1 << 16)
    history = []
    for _ in range(100):
        # blame: history_kept_by_a_loop_that_never_waits
        history.append(cl.Buffer(worker.context, 0, 1 << 20))
        worker.relax(300)
    worker.queue.finish()


def events_of_every_batch_kept():
    worker = Worker()
    events = []
    for _ in range(12):
        for _ in range(400):
            # blame: events_of_every_batch_kept
            events.append(worker.kernel(worker.queue, (COUNT,), None, worker.values.data, np.int32(20)))
        cl.wait_for_events(events[-400:])
    os._exit(0)


def views_that_outlive_their_buffers():
    worker = Worker()
    views = []
    for _ in range(60):
        whole = cl.Buffer(worker.context, 0, 1 << 20)  # blame: views_that_outlive_their_buffers
        views.append(whole.get_sub_region(0, 4 * COUNT))
        whole.release()
        worker.relax().wait()


def thread_and_context_for_each_job():
    def job():
        context = cl.Context([DEVICE])  # blame: thread_and_context_for_each_job
        kernel = cl.Program(context, SOURCE).build().relax
        kernel(cl.CommandQueue(context), (COUNT,), None, cl.Buffer(context, 0, 4 * COUNT), np.int32(1)).wait()

    for _ in range(24):
        thread = threading.Thread(target=job)
        thread.start()
        thread.join()


def unoptimised_part_that_is_linked():
    worker = Worker()
    # blame: unoptimised_part_that_is_linked
    part = cl.Program(worker.context, SOURCE).compile(["-cl-opt-disable"])
    worker.kernel = cl.link_program(worker.context, [part]).relax
    for _ in range(10):
        worker.relax(3000)
    worker.queue.finish()


def xorshift_that_is_linked_and_never_saved():
    source = """
    uint next(uint x) { x ^= x << 13; x ^= x >> 17; x ^= x << 5; return x; }
    kernel void draw(global const uint* starts, global uint* out) {
      out[get_global_id(0)] = next(starts[get_global_id(0)]);
    }
    """
    worker = Worker()
    kernel = cl.link_program(worker.context, [cl.Program(worker.context, source).compile()]).draw
    out = cl.array.empty_like(worker.values)
    for _ in range(4):
        # blame: xorshift_that_is_linked_and_never_saved
        kernel(worker.queue, (COUNT,), None, worker.values.data, out.data)
        out.get()


def sum_of_the_same_draws():
    worker = Worker()
    for _ in range(3):
        # blame: sum_of_the_same_draws
        numbers = PhiloxGenerator(worker.context, seed=1).uniform(worker.queue, COUNT, np.float32)
        print(cl.array.sum(numbers).get())


if __name__ == "__main__":
    globals()[sys.argv[1]]()
