// The contexts, queues, memory and other objects that a program made, by the line that made them.
//
// Counts are real numbers because only a sample of the most frequent objects is followed.
#pragma once

#include <cstdint>
#include <optional>

#include "model/location.h"

namespace gpuwhy {

enum class ObjectKind : uint8_t {
  kContext,
  kQueue,
  kDeviceMemory,
  kPinnedMemory,
  kProgram,
  kKernel,
  kEvent,
  kGraph
};

// How the floor of what a line held rose over the later half of its calls, with kernels launched in between.
struct Growth {
  double count = 0;
  double bytes = 0;
  double from_s = 0;  // since the run began
  double until_s = 0;
};

struct ObjectTotals {
  ObjectKind kind = ObjectKind::kContext;
  Location where;
  double made = 0;
  double copies = 0;   // programs and kernels that equal an earlier one
  double steps = 0;    // calls that followed a traced kernel launch. A lower bound
  double threads = 0;  // that made them
  double first_s = 0;  // since the run began
  double seconds = 0;  // in the calls that made and freed them, the first aside
  double held = 0;     // just after the last call
  double held_bytes = 0;
  double kept_for_use = 0;  // events whose times the program read, or that it waited for together
  std::optional<Growth> growth;
};

}  // namespace gpuwhy
