#include "agent/opencl/enqueue.h"

#include "agent/opencl/lifetime.h"
#include "wire/trace_cost.h"

namespace gpuwhy::agent::opencl {
namespace {

// A queue that an extension function made never passed our hooks.
Queue adopt_queue(Agent& agent, const Api& next, cl_command_queue handle) {
  const auto ask = next.clGetCommandQueueInfo;
  auto* device = query<cl_device_id>(ask, handle, CL_QUEUE_DEVICE);
  if (device == nullptr) return {};
  const auto flags = query<cl_command_queue_properties>(ask, handle, CL_QUEUE_PROPERTIES);
  const Queue queue{.device = agent.devices.index_of(next, device),
                    .context = agent.objects.serial_of(query<cl_context>(ask, handle, CL_QUEUE_CONTEXT)),
                    .on_cpu = type_of(next, device) == wire::DeviceType::kCpu,
                    .timed = (flags & CL_QUEUE_PROFILING_ENABLE) != 0,
                    .in_order = (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0};
  remember_queue(handle, queue, std::nullopt);
  agent.start_timer();
  if (!queue.timed) agent.go_blind("a queue was made without profiling, by an extension function");
  return queue;
}

void note_content(Agent& agent, const Enqueue& enqueue, const Queue& queue, const Traced& traced) {
  if (enqueue.blocking && queue.in_order) agent.contents.note_wait(enqueue.queue, {});
  if (traced.host == nullptr) return;
  const HostData data{
      .host = traced.host, .bytes = traced.work.size, .context = queue.context, .site = traced.call.site};
  if (traced.work.detail == static_cast<uint8_t>(wire::Direction::kUpload)) {
    agent.contents.note_upload(data, enqueue.blocking);
  } else if (enqueue.blocking) {
    agent.contents.note_download(data);
  } else {
    agent.contents.expect_download(data, enqueue.queue, enqueue.event == nullptr ? nullptr : *enqueue.event);
  }
}

}  // namespace

void note_event(Agent& agent, cl_event event) {
  const uint32_t weight = agent.objects.sample(wire::Object::kEvent, 0);
  if (weight == 0) return;
  guarded([&] { note_created(agent, event, {.kind = wire::Object::kEvent, .weight = weight}, now_ns()); });
}

std::optional<Queue> timed_queue(Agent& agent, const Enqueue& enqueue) {
  if (enqueue.queue == nullptr) return std::nullopt;
  std::optional<Queue> queue = find_queue(enqueue.queue);
  if (!queue) queue = adopt_queue(agent, enqueue.next, enqueue.queue);
  return queue->timed ? queue : std::nullopt;
}

void note_traced(Agent& agent, const Enqueue& enqueue, const Queue& queue, Traced& traced, cl_event event) {
  wire::Record& call = traced.call;
  wire::Record& work = traced.work;
  call.trace_cost_ns = queue.on_cpu ? wire::kOpenClCpuTraceCostNs : wire::kOpenClGpuTraceCostNs;
  call.correlation = work.correlation = agent.count_call(call.trace_cost_ns);
  if (queue.on_cpu) work.flags |= wire::kOnCpu;
  if (enqueue.blocking) call.flags |= wire::kBlocking;
  work.start_ns = call.start_ns;
  work.end_ns = call.end_ns;
  work.device = queue.device;
  work.handle = reinterpret_cast<uint64_t>(enqueue.queue);
  agent.channel.append(call);
  agent.channel.note_use(call.end_ns);

  const bool is_ours =
      event != nullptr && (enqueue.event == nullptr || enqueue.next.clRetainEvent(event) == CL_SUCCESS);
  if (is_ours && !agent.device_times.add({&enqueue.next, event, queue.in_order, work})) {
    enqueue.next.clReleaseEvent(event);
    agent.channel.count_dropped(1);
  }
  if ((call.flags & wire::kGenerator) != 0) Contents::note_generator(call, traced.generator_inputs);
  note_content(agent, enqueue, queue, traced);
}

}  // namespace gpuwhy::agent::opencl
