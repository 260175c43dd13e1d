#include <algorithm>

#include "model/text.h"
#include "rules/cost.h"
#include "rules/leak/leak_rules.h"

namespace gpuwhy::rules {
namespace {

constexpr uint64_t kLeastCalls = 3;
// Two processes can agree on one count by chance.
constexpr uint64_t kLeastBytesOfTwo = 16;

bool same_launch(const GeneratorOutput& one, const GeneratorOutput& other) {
  return one.kernel == other.kernel && one.launched_at == other.launched_at;
}

// What is read after a launch may be a constant input. It is the generator's output only if nothing varies.
bool never_varies(const GeneratorOutput& output, const Trace& trace) {
  return std::ranges::none_of(trace.contents.generator_outputs, [&](const GeneratorOutput& other) {
    return same_launch(output, other) && other.varies;
  });
}

// Processes that follow each other are separate runs, for which one seed is right.
bool ran_together(const Run& run, const Trace& one, const Trace& other) {
  const Process* first = run.process(one.pid);
  const Process* second = run.process(other.pid);
  return first != nullptr && second != nullptr && first->started_s < other.timeline.first_work_s &&
         second->started_s < one.timeline.first_work_s;
}

bool agree(const GeneratorOutput& output, const Trace& trace, const Trace& other) {
  const auto equal_in_other = [&](const GeneratorOutput& mine) {
    return !same_launch(mine, output) ||
           std::ranges::any_of(other.contents.generator_outputs, [&](const GeneratorOutput& theirs) {
             return same_launch(mine, theirs) && mine.first_hash == theirs.first_hash;
           });
  };
  return std::ranges::all_of(trace.contents.generator_outputs, equal_in_other);
}

// This one included.
size_t processes_that_agree(const GeneratorOutput& output, const Run& run, const Trace& trace) {
  return std::ranges::count_if(run.traces, [&](const Trace& other) {
    return &other == &trace || (ran_together(run, trace, other) && agree(output, trace, other));
  });
}

std::optional<Finding> judge_output(const GeneratorOutput& output, const Run& run, const Trace& trace) {
  const std::string read = text::format(
      "the {} read back at {}", text::bytes(static_cast<double>(output.bytes)), describe(output.read_at));
  if (output.checked >= kLeastCalls && never_varies(output, trace)) {
    return Finding{
        .title = "every call draws the same random numbers",
        .evidence = {text::format("`{}` holds a random number generator, yet {} were identical after "
                                  "all {} launches that were compared",
                                  output.kernel, read, output.checked)}};
  }
  const size_t processes = processes_that_agree(output, run, trace);
  if (processes < (output.bytes >= kLeastBytesOfTwo ? 2 : kLeastCalls)) return std::nullopt;
  return Finding{
      .title = text::format("{} processes draw the same random numbers", processes),
      .evidence = {text::format("`{}` holds a random number generator, yet {} were identical in each",
                                output.kernel, read)}};
}

}  // namespace

Findings repeated_random(const Recording& recording) {
  Findings findings;
  for (const Trace& trace : recording.run.traces) {
    for (const GeneratorOutput& output : trace.contents.generator_outputs) {
      std::optional<Finding> finding = judge_output(output, recording.run, trace);
      if (!finding) continue;
      finding->id = "repeated-random";
      finding->severity = Severity::kError;
      finding->fix = fix_in_dialect(finding->id, recording.run, trace);
      finding->where = output.launched_at;
      findings.push_back(std::move(*finding));
      break;
    }
  }
  return findings;
}

}  // namespace gpuwhy::rules
