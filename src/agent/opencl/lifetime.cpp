#include "agent/opencl/lifetime.h"

namespace gpuwhy::agent::opencl {
namespace {

constexpr uint64_t kLargeBufferBytes = 1U << 20U;

void append(Agent& agent, wire::Record record, const Object& object) {
  record.detail = static_cast<uint8_t>(object.kind);
  record.flags = object.flags & wire::kKeptForUse;
  record.correlation = object.likeness;
  record.handle = object.serial;
  record.size = object.bytes;
  record.value = object.weight;
  agent.channel.append(record);
}

}  // namespace

void note_created(Agent& agent, const void* handle, Object object, uint64_t start_ns) {
  if (object.weight == 1) object.weight = agent.objects.sample(object.kind, object.bytes);
  if (object.weight == 0) return;
  const wire::Record record = agent.host_call(wire::Kind::kCreate, start_ns);
  object.serial = agent.objects.add(handle, object);
  append(agent, record, object);
}

void note_destroyed(Agent& agent, const Object& object, uint64_t start_ns) {
  // No site: the cost is charged to the line that made the object.
  append(agent,
         {.kind = wire::Kind::kDestroy, .thread = thread_id(), .start_ns = start_ns, .end_ns = now_ns()},
         object);
}

void note_use_of_events(std::span<const cl_event> events) {
  if (events.empty()) return;
  with_agent([&](Agent& agent) {
    for (cl_event event : events) {
      const std::optional<Object> old = agent.objects.first_late_use(event);
      if (!old) continue;
      const uint64_t now = now_ns();
      append(agent, {.kind = wire::Kind::kCreate, .thread = thread_id(), .start_ns = now, .end_ns = now},
             *old);
    }
  });
}

std::optional<Object> let_go(const void* handle) {
  Agent* agent = Agent::current();
  if (agent == nullptr || !agent->objects.may_hold(handle)) return std::nullopt;
  std::optional<Object> last = agent->objects.release(handle);
  while (last && last->viewed != nullptr) last = agent->objects.release(last->viewed);
  // Our events must not keep alive what the program expects to be gone when this call returns.
  if (last && (last->kind == wire::Object::kContext || last->kind == wire::Object::kQueue ||
               last->bytes >= kLargeBufferBytes)) {
    guarded([agent] { agent->device_times.collect(); });
  }
  return last;
}

}  // namespace gpuwhy::agent::opencl
