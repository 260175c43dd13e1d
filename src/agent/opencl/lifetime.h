// What the hooks that create, retain and release objects share.
#pragma once

#include <span>
#include <string_view>

#include "agent/opencl/agent.h"
#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {

// Follows a new object, if it falls in the sample. One whose weight is not 1 was sampled already.
void note_created(Agent& agent, const void* handle, Object object, uint64_t start_ns);
void note_destroyed(Agent& agent, const Object& object, uint64_t start_ns);

// The program waits for these events, or reads their times. One that it comes back to much later was kept on
// purpose, whether or not it is ever released. Its kCreate is then recorded again, with kKeptForUse.
void note_use_of_events(std::span<const cl_event> events);

// Makes an object with `make(&status)`, and on success calls `note(agent, handle, start_ns)`.
template <typename Make, typename Note>
auto create(std::string_view call, cl_int* status_out, const Make& make, const Note& note) {
  const uint64_t start_ns = now_ns();
  cl_int own_status = CL_SUCCESS;
  cl_int* status = status_out != nullptr ? status_out : &own_status;
  const auto handle = make(status);
  if (handle == nullptr) {
    checked(call, *status);
  } else {
    with_agent([&](Agent& agent) { note(agent, handle, start_ns); });
  }
  return handle;
}

template <auto Slot, typename Handle>
cl_int retain(const Api& next, Handle handle) {
  const cl_int status = (next.*Slot)(handle);
  Agent* agent = Agent::current();
  if (status == CL_SUCCESS && agent != nullptr && agent->objects.may_hold(handle))
    agent->objects.retain(handle);
  return status;
}

// Drops one of the program's references. Returns the object if it was the last.
std::optional<Object> let_go(const void* handle);

template <auto Slot, typename Handle>
cl_int release(const Api& next, Handle handle) {
  const std::optional<Object> last = let_go(handle);
  if (!last) return (next.*Slot)(handle);
  const uint64_t start_ns = now_ns();
  const cl_int status = (next.*Slot)(handle);
  with_agent([&](Agent& agent) { note_destroyed(agent, *last, start_ns); });
  return status;
}

// A clGet...Info function. The events that we hold keep other objects alive, so we let go of the finished
// ones before a reference count is read.
template <auto Slot, typename Handle, cl_uint CountQuery>
cl_int get_info(const Api& next, Handle handle, cl_uint name, size_t room, void* value, size_t* size_out) {
  if (name == CountQuery) with_agent([](Agent& agent) { agent.device_times.collect(); });
  return (next.*Slot)(handle, name, room, value, size_out);
}

}  // namespace gpuwhy::agent::opencl
