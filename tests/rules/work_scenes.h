// A run that works on a device, for the tests of the rules about cost and growth.
#pragma once

#include "rules/setup_scenes.h"

namespace gpuwhy::scenes {

inline Location line(int number) { return {.file = "train.py", .line = number}; }

// Ten seconds of work on a GPU, to which a test adds its one fault.
class Working {
 public:
  explicit Working(Backend backend = Backend::kCuda) : recording_(asking_for({found("libcuda.so.1")})) {
    recording_.run.wall_s = 12;
    recording_.run.traces = {
        {.backend = backend,
         .pid = 1,
         .devices = {{.name = "H200", .compute_units = 132, .memory_bytes = 100'000'000'000, .used = true}},
         .timeline = {.first_work_s = 1, .last_work_s = 11, .traced_s = 10, .kernel_s = 4}}};
  }

  Run& run() { return recording_.run; }
  Trace& trace() { return recording_.run.traces.front(); }
  Timeline& timeline() { return trace().timeline; }

  [[nodiscard]] Report report() const { return rules::judge(recording_); }
  [[nodiscard]] Ids ids(Severity severity = Severity::kWarning) const {
    return scenes::ids(recording_, severity);
  }
  [[nodiscard]] Finding finding() const { return first_finding(recording_); }
  [[nodiscard]] double seconds() const { return finding().seconds.value_or(0); }
  [[nodiscard]] bool silent() const { return report().findings.empty(); }

 private:
  Recording recording_;
};

// A line that made an object in each of its steps, and kept them all.
inline ObjectTotals piling_up(ObjectKind kind, double count) {
  return {.kind = kind,
          .where = line(7),
          .made = count,
          .steps = count,
          .threads = 1,
          .held = count,
          .growth = Growth{.count = count / 2, .from_s = 6, .until_s = 11}};
}

}  // namespace gpuwhy::scenes
