#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/leak/leak_rules.h"
#include "rules/repetition.h"

namespace gpuwhy::rules {
namespace {

// Over the later half of a line's calls.
constexpr double kLeastBuffers = 5;
constexpr double kLeastBytes = 4e6;
constexpr double kLeastSmallBuffers = 500;
// CUDA's frameworks keep freed memory in pools, which grow all through a first step, and with each new shape.
constexpr double kLeastCudaBuffers = 16;
constexpr double kLeastCudaBytes = 64e6;
constexpr double kLeastCudaS = 1;
constexpr double kLeastPooledS = 10;

bool leaks(const ObjectTotals& row, const Run& run, const Trace& trace) {
  const bool is_memory = row.kind == ObjectKind::kDeviceMemory ||
                         (row.kind == ObjectKind::kPinnedMemory && trace.backend == Backend::kOpenCl);
  if (!is_memory || !keeps_growing(row, trace) || leaks_with_contexts(row, trace)) return false;
  const Growth& growth = *row.growth;
  if (trace.backend == Backend::kOpenCl)
    return growth.count >= kLeastBuffers &&
           (growth.bytes >= kLeastBytes || growth.count >= kLeastSmallBuffers);
  const Process* process = run.process(trace.pid);
  const bool pooled = process == nullptr || !process->frameworks.empty();
  return growth.count >= kLeastCudaBuffers && growth.bytes >= kLeastCudaBytes &&
         growth.until_s - growth.from_s >= (pooled ? kLeastPooledS : kLeastCudaS);
}

std::optional<std::string> time_left(const ObjectTotals& row, const Trace& trace) {
  const auto device = std::ranges::find(trace.devices, true, &Device::used);
  const double bytes_per_s = row.growth->bytes / (row.growth->until_s - row.growth->from_s);
  if (device == trace.devices.end() || static_cast<double>(device->memory_bytes) <= row.held_bytes ||
      !(bytes_per_s > 0))
    return std::nullopt;
  const auto memory_bytes = static_cast<double>(device->memory_bytes);
  return text::format("at {}/s, the device's {} would be full within another {}", text::bytes(bytes_per_s),
                      text::bytes(memory_bytes),
                      text::duration((memory_bytes - row.held_bytes) / bytes_per_s));
}

}  // namespace

Findings device_memory_growth(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    std::vector<const ObjectTotals*> rows;
    for (const ObjectTotals& row : trace.objects) {
      if (leaks(row, recording.run, trace)) rows.push_back(&row);
    }
    if (rows.empty()) continue;
    std::ranges::stable_sort(rows, std::greater{}, &ObjectTotals::held_bytes);

    const ObjectTotals& worst = *rows.front();
    Finding finding{
        .id = "device-memory-growth",
        .title = text::format("device memory keeps growing, to {} so far", text::bytes(worst.held_bytes)),
        .evidence = {text::format(
            "this line allocates {} a call, and {} of its {} buffers are still held at its last",
            text::bytes(worst.growth->bytes / worst.growth->count), text::count(worst.held),
            text::count(worst.made))},
        .fix = fix_in_dialect("device-memory-growth", recording.run, trace),
        .where = worst.where};
    if (auto left = time_left(worst, trace)) finding.evidence.push_back(std::move(*left));
    if (rows.size() > 1) {
      finding.evidence.push_back(
          text::format("also at {} ({})", describe(rows[1]->where), text::bytes(rows[1]->held_bytes)));
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace gpuwhy::rules
