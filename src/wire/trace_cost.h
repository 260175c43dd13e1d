#pragma once

#include <cstdint>

#include "wire/channel.h"

namespace gpuwhy::wire {

// What tracing one call costs the calling thread, as measured on a loop of empty launches. Agents budget
// their windows with it, and the recorder takes it out of the gaps that it would otherwise blame on the user.
constexpr uint64_t trace_cost_ns(Backend backend) { return backend == Backend::kCuda ? 1500 : 2500; }

}  // namespace gpuwhy::wire
