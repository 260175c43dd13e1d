#include "agent/opencl/objects.h"

#include <algorithm>
#include <random>

namespace gpuwhy::agent::opencl {
namespace {

// Each time the table grows by this many objects, half as many of the new ones are followed.
constexpr size_t kObjectsPerHalving = 8192;
constexpr size_t kMostHalvings = 20;
constexpr uint64_t kAlwaysFollowedBytes = 1U << 20U;
constexpr uint64_t kEarlyEvents = 1024;
constexpr uint32_t kEarlyEventWeight = 8;
constexpr uint32_t kEventWeight = 256;
constexpr uint64_t kOldAfterObjects = 16;

}  // namespace

uint32_t Objects::sample(wire::Object kind, uint64_t bytes) {
  if (kind == wire::Object::kContext || kind == wire::Object::kProgram || bytes >= kAlwaysFollowedBytes)
    return 1;
  uint32_t weight =
      1U << std::min(count_.load(std::memory_order_relaxed) / kObjectsPerHalving, kMostHalvings);
  if (kind == wire::Object::kEvent) {
    weight *=
        events_followed_.load(std::memory_order_relaxed) < kEarlyEvents ? kEarlyEventWeight : kEventWeight;
  }
  // At random, since a fixed stride would fall in step with the program's loop.
  thread_local std::minstd_rand dice;  // NOLINT(bugprone-random-generator-seed)
  return dice() % weight == 0 ? weight : 0;
}

uint64_t Objects::add(const void* handle, Object object) {
  if (object.kind == wire::Object::kEvent) ++events_followed_;
  if (object.inputs) had_generator_ = true;
  const std::scoped_lock lock(mutex_);
  object.serial = ++last_serial_;
  if (objects_.insert_or_assign(handle, std::move(object)).second) ++holders_[slot_of(handle)];
  count_ = objects_.size();
  return last_serial_;
}

void Objects::retain(const void* handle) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = objects_.find(handle); found != objects_.end()) ++found->second.references;
}

std::optional<Object> Objects::release(const void* handle) {
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(handle);
  if (found == objects_.end() || --found->second.references > 0) return std::nullopt;
  Object object = std::move(found->second);
  objects_.erase(found);
  --holders_[slot_of(handle)];
  count_ = objects_.size();
  return object;
}

std::optional<Object> Objects::first_late_use(const void* event) {
  if (!may_hold(event)) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(event);
  if (found == objects_.end()) return std::nullopt;
  Object& object = found->second;
  if (last_serial_ - object.serial < kOldAfterObjects || ++object.uses > 1) return std::nullopt;
  object.flags |= wire::kKeptForUse;
  return object;
}

std::optional<Object> Objects::find(const void* handle) {
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(handle);
  return found == objects_.end() ? std::nullopt : std::optional(found->second);
}

uint32_t Objects::serial_of(const void* context) {
  return static_cast<uint32_t>(find(context).value_or(Object{}).serial);
}

void Objects::note_build(const void* program, uint16_t flags, wire::StringId site) {
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(program);
  if (found == objects_.end()) return;
  found->second.flags = flags;
  found->second.build_site = site;
}

uint64_t Objects::count_use(const void* buffer) {
  const std::scoped_lock lock(mutex_);
  const auto found = objects_.find(buffer);
  return found == objects_.end() ? 0 : ++found->second.uses;
}

void Objects::note_kept_for_use(const void* event) {
  if (!may_hold(event)) return;
  const std::scoped_lock lock(mutex_);
  if (const auto found = objects_.find(event); found != objects_.end())
    found->second.flags |= wire::kKeptForUse;
}

}  // namespace gpuwhy::agent::opencl
