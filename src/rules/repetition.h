// What a program makes again and again. One habit shows in several ways: a context for each call also
// rebuilds its programs, and often leaks. The rules ask here, so that it stays one finding.
#pragma once

#include <optional>
#include <string_view>

#include "model/trace.h"

namespace gpuwhy::rules {

struct ContextChurn {
  const ObjectTotals* contexts = nullptr;  // the line that made the most
  double making_s = 0;                     // spent making and freeing contexts and their queues
  BuildCost rebuilds;                      // that new contexts made necessary
  bool leaks = false;
  bool matters = false;

  [[nodiscard]] double seconds() const { return making_s + rebuilds.seconds; }
};

std::optional<ContextChurn> find_context_churn(const Trace& trace);
// Whether these objects pile up only because the contexts that they belong to do.
bool leaks_with_contexts(const ObjectTotals& row, const Trace& trace);

// Calls beyond the one that each thread or device is entitled to, with kernels between them.
double needless_calls(const ObjectTotals& row, const Trace& trace);

// The line's builds that keeping the program would save. Empty when they are too few, or only a warm-up.
BuildCost needless_builds(const Rebuilds& row, const Trace& trace);
bool rebuilding_matters(const Trace& trace);

// Whether what the line holds was still rising when the device's work ended.
bool keeps_growing(const ObjectTotals& row, const Trace& trace);

// "context", or "stream" for a queue of CUDA's.
std::string_view object_word(ObjectKind kind, Backend backend);

}  // namespace gpuwhy::rules
