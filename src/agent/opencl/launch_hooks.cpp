// Kernels and fills.
#include <algorithm>

#include "agent/opencl/enqueue.h"
#include "agent/opencl/lifetime.h"

namespace gpuwhy::agent::opencl {
namespace {

void describe_kernel(const Api& next, Agent& agent, cl_kernel kernel, Traced& traced) {
  std::optional<Object> known = agent.objects.find(kernel);
  if (!known)
    known = {.name = agent.channel.intern(query_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME))};
  traced.call.name = known->name;
  traced.call.flags = known->flags & wire::kGenerator;
  if (known->inputs) traced.generator_inputs = known->inputs->note_launch(agent.objects);
  traced.work = {.kind = wire::Kind::kKernel, .name = known->name, .size = 1, .value = 1};
  if ((known->flags & wire::kDebugBuild) != 0) {
    traced.work.flags = wire::kDebugBuild;
    traced.work.site = known->build_site;
  }
}

cl_int launch(const Api& next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
              const cl_event* wait_list, cl_event* event_out) {
  const cl_int status = enqueue(
      {next, "clEnqueueNDRangeKernel", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits, wait_list,
                                           event);
      },
      [&](Agent& agent, Traced& traced) {
        describe_kernel(next, agent, kernel, traced);
        for (cl_uint i = 0; global != nullptr && i < dimensions; ++i) {
          const size_t group = local == nullptr ? 1 : std::max<size_t>(local[i], 1);
          traced.work.size *= (global[i] + group - 1) / group;
          traced.work.value *= group;
        }
      });
  if (status == CL_SUCCESS && wait_list != nullptr) note_use_of_events({wait_list, waits});
  return status;
}

cl_int launch_task(const Api& next, cl_command_queue queue, cl_kernel kernel, cl_uint waits,
                   const cl_event* wait_list, cl_event* event_out) {
  return enqueue(
      {next, "clEnqueueTask", queue, event_out},
      [&](cl_event* event) { return next.clEnqueueTask(queue, kernel, waits, wait_list, event); },
      [&](Agent& agent, Traced& traced) { describe_kernel(next, agent, kernel, traced); });
}

void describe_fill(Agent& agent, Traced& traced) {
  traced.work = {.kind = wire::Kind::kKernel, .flags = wire::kFill, .name = agent.channel.intern("fill")};
}

cl_int fill_buffer(const Api& next, cl_command_queue queue, cl_mem buffer, const void* pattern,
                   size_t pattern_bytes, size_t offset, size_t bytes, cl_uint waits,
                   const cl_event* wait_list, cl_event* event_out) {
  return enqueue(
      {next, "clEnqueueFillBuffer", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes, offset, bytes, waits,
                                        wait_list, event);
      },
      describe_fill);
}

cl_int fill_image(const Api& next, cl_command_queue queue, cl_mem image, const void* colour,
                  const size_t* origin, const size_t* region, cl_uint waits, const cl_event* wait_list,
                  cl_event* event_out) {
  return enqueue(
      {next, "clEnqueueFillImage", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueFillImage(queue, image, colour, origin, region, waits, wait_list, event);
      },
      describe_fill);
}

cl_int fill_shared(const Api& next, cl_command_queue queue, void* memory, const void* pattern,
                   size_t pattern_bytes, size_t bytes, cl_uint waits, const cl_event* wait_list,
                   cl_event* event_out) {
  return enqueue(
      {next, "clEnqueueSVMMemFill", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueSVMMemFill(queue, memory, pattern, pattern_bytes, bytes, waits, wait_list,
                                        event);
      },
      describe_fill);
}

cl_int set_argument(const Api& next, cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  const cl_int status = next.clSetKernelArg(kernel, index, bytes, value);
  Agent* agent = Agent::current();
  if (status == CL_SUCCESS && agent != nullptr && agent->tracing() && agent->objects.had_generator()) {
    guarded([&] {
      const std::optional<Object> known = agent->objects.find(kernel);
      if (known && known->inputs) known->inputs->set_argument(agent->objects, index, value, bytes);
    });
  }
  return checked("clSetKernelArg", status);
}

}  // namespace

void add_launch_hooks(HookTable table) {
  table.add<&Api::clEnqueueNDRangeKernel, launch>();
  table.add<&Api::clEnqueueTask, launch_task>();
  table.add<&Api::clEnqueueFillBuffer, fill_buffer>();
  table.add<&Api::clEnqueueFillImage, fill_image>();
  table.add<&Api::clEnqueueSVMMemFill, fill_shared>();
  table.add<&Api::clSetKernelArg, set_argument>();
}

}  // namespace gpuwhy::agent::opencl
