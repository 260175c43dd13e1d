"""Relaxes a grid, and keeps each step's change. With --fixed, the changes are read once, after the loop."""

import sys

import jax
import jax.numpy as jnp


def relax(grid: jax.Array) -> tuple[jax.Array, jax.Array]:
    relaxed = sum(jnp.roll(grid, shift, axis) for shift in (-1, 1) for axis in (0, 1)) / 4
    return relaxed, jnp.abs(relaxed - grid).max()


step = jax.jit(relax)
grid = jax.random.uniform(jax.random.key(0), (6000, 6000))
changes = []
for _ in range(4000):
    grid, change = step(grid)
    changes.append(change if "--fixed" in sys.argv else float(change))  # blame: sync-in-loop
print(float(changes[-1]))
