// What the hooks that put commands on a queue share. Outside windows they cost a flag's load.
#pragma once

#include <string_view>

#include "agent/opencl/agent.h"
#include "agent/opencl/contents.h"
#include "agent/opencl/queues.h"

namespace gpuwhy::agent::opencl {

// One call that enqueues a command.
struct Enqueue {
  const Api& next;
  std::string_view call;
  cl_command_queue queue;
  cl_event* event;  // the program's, or null
  bool blocking = false;
};

// What a traced command is. The common fields of both records are filled in for the hook.
struct Traced {
  wire::Record call;
  wire::Record work;
  const void* host = nullptr;  // the host's side of a copy, when it is one plain range
  uint32_t generator_inputs = 0;
};

// Follows a sample of the events that the program is given, to see whether they pile up.
void note_event(Agent& agent, cl_event event);

// Empty if the queue is not one that we can time.
std::optional<Queue> timed_queue(Agent& agent, const Enqueue& enqueue);
void note_traced(Agent& agent, const Enqueue& enqueue, const Queue& queue, Traced& traced, cl_event event);

// `submit(event)` makes the call. `describe(agent, traced)` runs only after a traced one has succeeded.
template <typename Submit, typename Describe>
cl_int enqueue(const Enqueue& request, const Submit& submit, const Describe& describe) {
  Agent* agent = Agent::current();
  if (agent == nullptr) return submit(request.event);
  std::optional<Queue> queue;
  if (agent->tracing()) guarded([&] { queue = timed_queue(*agent, request); });

  cl_event own_event = nullptr;
  cl_event* event = queue && request.event == nullptr ? &own_event : request.event;
  const uint64_t start_ns = queue || request.blocking ? now_ns() : 0;
  const cl_int status = submit(event);
  if (status != CL_SUCCESS) return checked(request.call, status);

  if (queue) {
    guarded([&] {
      Traced traced{.call = agent->host_call(wire::Kind::kLaunchCall, start_ns)};
      describe(*agent, traced);
      note_traced(*agent, request, *queue, traced, *event);
    });
  } else if (request.blocking) {
    agent->note_untraced_wait(start_ns);
  }
  if (request.event != nullptr) note_event(*agent, *request.event);
  return status;
}

}  // namespace gpuwhy::agent::opencl
