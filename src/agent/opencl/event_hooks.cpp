// Waits, and the events that the program holds.
#include "agent/opencl/enqueue.h"
#include "agent/opencl/lifetime.h"
#include "wire/trace_cost.h"

namespace gpuwhy::agent::opencl {
namespace {

template <typename Wait>
cl_int wait(std::string_view call, cl_command_queue queue, std::span<const cl_event> events,
            const Wait& block) {
  Agent* agent = Agent::current();
  if (agent == nullptr) return block();
  const bool traced = agent->tracing();
  const uint64_t start_ns = now_ns();
  const cl_int status = block();
  if (status != CL_SUCCESS) return checked(call, status);
  if (events.size() > 1) {
    for (cl_event event : events) agent->objects.note_kept_for_use(event);
  }
  note_use_of_events(events);
  if (!traced) {
    agent->note_untraced_wait(start_ns);
    return status;
  }
  agent->channel.note_use(now_ns());
  guarded([&] {
    agent->channel.append(agent->host_call(wire::Kind::kWaitCall, start_ns));
    agent->count_call(wire::kOpenClCpuTraceCostNs);
    agent->contents.note_wait(queue, events);
  });
  return status;
}

cl_int finish(const Api& next, cl_command_queue queue) {
  return wait("clFinish", queue, {}, [&] { return next.clFinish(queue); });
}

cl_int wait_for_events(const Api& next, cl_uint count, const cl_event* events) {
  return wait("clWaitForEvents", nullptr, {events, events == nullptr ? 0 : count},
              [&] { return next.clWaitForEvents(count, events); });
}

// For a command that we don't time, but whose event can leak.
cl_int with_event(cl_int status, const cl_event* event) {
  if (status == CL_SUCCESS && event != nullptr) with_agent([&](Agent& agent) { note_event(agent, *event); });
  return status;
}

template <auto Slot>
cl_int mark(const Api& next, cl_command_queue queue, cl_uint waits, const cl_event* wait_list,
            cl_event* event) {
  const cl_int status = (next.*Slot)(queue, waits, wait_list, event);
  if (status == CL_SUCCESS && wait_list != nullptr) note_use_of_events({wait_list, waits});
  return with_event(status, event);
}

cl_int mark_all(const Api& next, cl_command_queue queue, cl_event* event) {
  return with_event(next.clEnqueueMarker(queue, event), event);
}

cl_int migrate(const Api& next, cl_command_queue queue, cl_uint count, const cl_mem* buffers,
               cl_mem_migration_flags flags, cl_uint waits, const cl_event* wait_list, cl_event* event) {
  return with_event(
      checked("clEnqueueMigrateMemObjects",
              next.clEnqueueMigrateMemObjects(queue, count, buffers, flags, waits, wait_list, event)),
      event);
}

cl_event create_user_event(const Api& next, cl_context context, cl_int* status_out) {
  return create(
      "clCreateUserEvent", status_out,
      [&](cl_int* status) { return next.clCreateUserEvent(context, status); },
      [](Agent& agent, cl_event event, uint64_t) { note_event(agent, event); });
}

cl_int get_event_info(const Api& next, cl_event event, cl_uint name, size_t room, void* value,
                      size_t* size_out) {
  Agent* agent = Agent::current();
  std::unique_lock<std::recursive_mutex> settled;
  if (name == CL_EVENT_REFERENCE_COUNT && agent != nullptr)
    guarded([&] { settled = agent->device_times.collect(); });
  const cl_int status = next.clGetEventInfo(event, name, room, value, size_out);
  if (settled && status == CL_SUCCESS && value != nullptr && agent->device_times.holds(event))
    --*static_cast<cl_uint*>(value);
  return status;
}

cl_int get_event_times(const Api& next, cl_event event, cl_uint name, size_t room, void* value,
                       size_t* size_out) {
  auto* queue = event == nullptr
                    ? nullptr
                    : query<cl_command_queue>(next.clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE);
  if (find_queue(queue).value_or(Queue{}).profiling_is_ours) return CL_PROFILING_INFO_NOT_AVAILABLE;
  if (Agent* agent = Agent::current()) agent->objects.note_kept_for_use(event);
  note_use_of_events({&event, 1});
  return next.clGetEventProfilingInfo(event, name, room, value, size_out);
}

}  // namespace

void add_event_hooks(HookTable table) {
  table.add<&Api::clFinish, finish>();
  table.add<&Api::clWaitForEvents, wait_for_events>();
  table.add<&Api::clEnqueueMarkerWithWaitList, mark<&Api::clEnqueueMarkerWithWaitList>>();
  table.add<&Api::clEnqueueBarrierWithWaitList, mark<&Api::clEnqueueBarrierWithWaitList>>();
  table.add<&Api::clEnqueueMarker, mark_all>();
  table.add<&Api::clEnqueueMigrateMemObjects, migrate>();
  table.add<&Api::clCreateUserEvent, create_user_event>();
  table.add<&Api::clRetainEvent, retain<&Api::clRetainEvent, cl_event>>();
  table.add<&Api::clReleaseEvent, release<&Api::clReleaseEvent, cl_event>>();
  table.add<&Api::clGetEventInfo, get_event_info>();
  table.add<&Api::clGetEventProfilingInfo, get_event_times>();
}

}  // namespace gpuwhy::agent::opencl
