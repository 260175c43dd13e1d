#include "agent/opencl/lifetime.h"
#include "agent/opencl/queues.h"

namespace gpuwhy::agent::opencl {
namespace {

constexpr cl_command_queue_properties kProfiling = CL_QUEUE_PROFILING_ENABLE;

bool needs_our_profiling(cl_command_queue_properties flags) {
  return Agent::current() != nullptr && (flags & (kProfiling | CL_QUEUE_ON_DEVICE)) == 0;
}

struct NewQueue {
  cl_context context;
  cl_device_id device;
  cl_command_queue_properties flags;  // as the program asked
  std::optional<QueueProperties> asked;
};

// `make(with_profiling, &status)`. If the driver refuses profiling, the program gets what it asked for.
template <typename Make>
cl_command_queue create_queue(const Api& next, std::string_view call, NewQueue wanted, bool add_profiling,
                              cl_int* status_out, const Make& make) {
  bool ours = false;
  const auto make_either = [&](cl_int* status) {
    cl_command_queue handle = add_profiling ? make(true, status) : nullptr;
    ours = handle != nullptr;
    return ours ? handle : make(false, status);
  };
  return create(call, status_out, make_either, [&](Agent& agent, cl_command_queue handle, uint64_t start_ns) {
    note_created(agent, handle, {.kind = wire::Object::kQueue}, start_ns);
    const Queue queue{.device = agent.devices.index_of(next, wanted.device),
                      .context = agent.objects.serial_of(wanted.context),
                      .on_cpu = type_of(next, wanted.device) == wire::DeviceType::kCpu,
                      .timed = ours || (wanted.flags & kProfiling) != 0,
                      .in_order = (wanted.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0,
                      .profiling_is_ours = ours};
    remember_queue(handle, queue, ours ? std::move(wanted.asked) : std::nullopt);
    agent.start_timer();
  });
}

cl_command_queue create_with_flags(const Api& next, cl_context context, cl_device_id device,
                                   cl_command_queue_properties flags, cl_int* status_out) {
  return create_queue(next, "clCreateCommandQueue", {context, device, flags, std::nullopt},
                      needs_our_profiling(flags), status_out, [&](bool profiling, cl_int* status) {
                        return next.clCreateCommandQueue(context, device,
                                                         flags | (profiling ? kProfiling : 0), status);
                      });
}

// Fills in what the program asked for, and returns the same list with profiling on.
QueueProperties read_properties(const cl_queue_properties* list, NewQueue& wanted) {
  QueueProperties asked;
  QueueProperties changed;
  for (const cl_queue_properties* pair = list; pair != nullptr && pair[0] != 0; pair += 2) {
    asked.insert(asked.end(), pair, pair + 2);
    changed.insert(changed.end(), pair, pair + 2);
    if (pair[0] != CL_QUEUE_PROPERTIES) continue;
    wanted.flags = pair[1];
    changed.back() |= kProfiling;
  }
  if (changed == asked && (wanted.flags & kProfiling) == 0)
    changed.insert(changed.end(), {CL_QUEUE_PROPERTIES, kProfiling});
  changed.push_back(0);
  if (list != nullptr) asked.push_back(0);
  wanted.asked = std::move(asked);
  return changed;
}

cl_command_queue create_with_list(const Api& next, cl_context context, cl_device_id device,
                                  const cl_queue_properties* list, cl_int* status_out) {
  NewQueue wanted{context, device, 0, std::nullopt};
  QueueProperties changed;
  guarded([&] { changed = read_properties(list, wanted); });
  const bool add_profiling = !changed.empty() && needs_our_profiling(wanted.flags);
  return create_queue(next, "clCreateCommandQueueWithProperties", std::move(wanted), add_profiling,
                      status_out, [&](bool profiling, cl_int* status) {
                        return next.clCreateCommandQueueWithProperties(
                            context, device, profiling ? changed.data() : list, status);
                      });
}

cl_int release_queue(const Api& next, cl_command_queue handle) {
  with_agent([&](Agent& agent) {
    if (const auto object = agent.objects.find(handle); object && object->references == 1)
      retire_queue(handle);
  });
  return release<&Api::clReleaseCommandQueue>(next, handle);
}

// Drivers differ in what they answer for an empty list, so a queue is made from one, only to be asked.
cl_int answer_for_empty_list(const Api& next, cl_command_queue handle, size_t room, void* value,
                             size_t* size_out) {
  constexpr cl_queue_properties kEmpty = 0;
  cl_int status = CL_SUCCESS;
  cl_command_queue twin = next.clCreateCommandQueueWithProperties(
      query<cl_context>(next.clGetCommandQueueInfo, handle, CL_QUEUE_CONTEXT),
      query<cl_device_id>(next.clGetCommandQueueInfo, handle, CL_QUEUE_DEVICE), &kEmpty, &status);
  if (twin == nullptr) return status;
  status = next.clGetCommandQueueInfo(twin, CL_QUEUE_PROPERTIES_ARRAY, room, value, size_out);
  next.clReleaseCommandQueue(twin);
  return status;
}

cl_int get_queue_info(const Api& next, cl_command_queue handle, cl_uint name, size_t room, void* value,
                      size_t* size_out) {
  if (name == CL_QUEUE_PROPERTIES_ARRAY) {
    std::optional<QueueProperties> asked;
    guarded([&] { asked = properties_asked_of(handle); });
    if (asked && asked->size() == 1) return answer_for_empty_list(next, handle, room, value, size_out);
    // A driver from before OpenCL 3.0 refuses the query, and still must.
    if (size_t size = 0; asked && next.clGetCommandQueueInfo(handle, name, 0, nullptr, &size) == CL_SUCCESS) {
      return answer(asked->data(), asked->size() * sizeof(cl_queue_properties), room, value, size_out);
    }
  }
  const cl_int status = get_info<&Api::clGetCommandQueueInfo, cl_command_queue, CL_QUEUE_REFERENCE_COUNT>(
      next, handle, name, room, value, size_out);
  if (status == CL_SUCCESS && name == CL_QUEUE_PROPERTIES && value != nullptr &&
      find_queue(handle).value_or(Queue{}).profiling_is_ours) {
    *static_cast<cl_command_queue_properties*>(value) &= ~kProfiling;
  }
  return status;
}

// OpenCL 1.0's way to change a queue. Once the program has set profiling either way, it is its own.
cl_int set_queue_property(const Api& next, cl_command_queue handle, cl_command_queue_properties flags,
                          cl_bool enable, cl_command_queue_properties* before) {
  const cl_int status = next.clSetCommandQueueProperty(handle, flags, enable, before);
  std::optional<Queue> queue = find_queue(handle);
  if (status != CL_SUCCESS || !queue) return status;
  if (before != nullptr && queue->profiling_is_ours) *before &= ~kProfiling;
  if ((flags & kProfiling) == 0) return status;
  queue->timed = enable != CL_FALSE;
  queue->profiling_is_ours = false;
  guarded([&] { remember_queue(handle, *queue, properties_asked_of(handle)); });
  return status;
}

}  // namespace

void add_queue_hooks(HookTable table) {
  table.add<&Api::clCreateCommandQueue, create_with_flags>();
  table.add<&Api::clCreateCommandQueueWithProperties, create_with_list>();
  table.add<&Api::clRetainCommandQueue, retain<&Api::clRetainCommandQueue, cl_command_queue>>();
  table.add<&Api::clReleaseCommandQueue, release_queue>();
  table.add<&Api::clGetCommandQueueInfo, get_queue_info>();
  table.add<&Api::clSetCommandQueueProperty, set_queue_property>();
}

}  // namespace gpuwhy::agent::opencl
