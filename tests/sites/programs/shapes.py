"""Marks its own line, as Python itself reports it, from every shape of code."""

import asyncio
import ctypes
import os
import sys
import threading

mark = ctypes.CDLL(os.environ["MARKER"]).mark


def here():
    return sys._getframe(1).f_lineno


def generator():
    for _ in range(2):
        yield mark(here())


async def coroutine():
    await asyncio.sleep(0)
    mark(here())


def recurse(depth):
    return recurse(depth - 1) if depth else mark(here())


class Tensor:
    def __init__(self):
        mark(here())

    def __del__(self):
        mark(here())


def größe():
    try:
        raise ValueError
    except ValueError:
        mark(here())
    finally:
        mark(here())


def hot_loop():
    # Enough turns for the interpreter to specialise the code.
    for _ in range(500):
        Tensor()
        mark(here())


mark(here())
list(generator())
asyncio.run(coroutine())
recurse(500)
größe()
hot_loop()
assert [mark(here()) for _ in range(2)] == [0, 0]
assert sum(mark(here()) for _ in range(2)) == 0
sorted([1], key=lambda _: mark(here()))
threads = [threading.Thread(target=hot_loop) for _ in range(3)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
