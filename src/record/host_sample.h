#pragma once

#include <cstdint>

namespace gpuwhy::record {

enum class HostActivity : uint8_t {
  kComputing,  // running, or ready to run
  kSleeping,
  kImporting,  // inside a Python import, running or not
  kCompiling,  // inside a framework's compiler, or waiting for one
};

// A place that the sampler can turn into a Location. Zero is "unknown".
using PlaceId = uint32_t;

// What the thread that drives a process was doing at one instant.
struct HostSample {
  int pid = 0;
  HostActivity activity = HostActivity::kSleeping;
  PlaceId place = 0;
  uint64_t time_ns = 0;
  uint64_t span_ns = 0;       // the time that this sample stands for
  uint64_t preempted_ns = 0;  // since the last sample, how long the launching threads waited for a core
};

}  // namespace gpuwhy::record
