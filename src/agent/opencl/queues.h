// What we know of each command queue. Device times need profiling, so we turn it on for every queue, and hide
// that from a program that did not ask for it.
//
// A queue's entry outlives the program's references, since its events do, and is inherited by a forked child.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

struct Queue {
  uint32_t device = 0;
  uint32_t context = 0;  // its serial
  bool on_cpu = false;
  bool timed = false;
  bool in_order = true;
  bool profiling_is_ours = false;
};

using QueueProperties = std::vector<cl_queue_properties>;

// `asked` is the list that the program passed, if it passed one and we changed it.
void remember_queue(cl_command_queue handle, const Queue& queue, std::optional<QueueProperties> asked);
std::optional<Queue> find_queue(cl_command_queue handle);
std::optional<QueueProperties> properties_asked_of(cl_command_queue handle);
// The program let go of the queue. The oldest of these are forgotten in time.
void retire_queue(cl_command_queue handle);

}  // namespace gpuwhy::agent::opencl
