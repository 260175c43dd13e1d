#include <algorithm>
#include <charconv>
#include <optional>

#include "model/text.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

using Value = std::optional<std::string>;

struct Reason {
  std::string text;
  Certainty certainty = Certainty::kProved;
};

std::optional<Reason> bad_uuid(std::string_view entry, const Facts& machine, bool refused) {
  const std::vector<std::string>& uuids = machine.nvidia_module.uuids;
  if (entry.starts_with("GPU-") && !uuids.empty()) {
    if (std::ranges::any_of(uuids, [&](const std::string& uuid) { return uuid.starts_with(entry); }))
      return std::nullopt;
    return Reason{"no GPU here has that UUID: there is " + text::join(uuids, ", ")};
  }
  if (!refused) return std::nullopt;
  return Reason{"compare that UUID with those that nvidia-smi -L lists", Certainty::kPossible};
}

std::optional<Reason> bad_number(uint64_t number, const Facts& machine, bool refused) {
  const uint32_t count = machine.nvidia_gpu_count();
  if (count == 1 && number >= count) return Reason{"there is one GPU here, and its number is 0"};
  if (count > 0 && number >= count)
    return Reason{text::format("there are {} GPUs here, numbered 0 to {}", count, count - 1)};
  // A sandbox numbers the GPUs that it was given from 0, and WSL's can't be counted.
  if (refused && number > 0 && number >= machine.nvidia_module.device_nodes)
    return Reason{"the GPUs that this process may use are numbered from 0", Certainty::kLikely};
  return std::nullopt;
}

// CUDA reads the list up to its first bad entry, so only a bad first entry leaves it with nothing.
std::optional<Reason> why_it_hides(const Value& value, const Facts& machine, bool refused) {
  if (!value) return std::nullopt;
  std::string_view first = text::trim(std::string_view(*value).substr(0, value->find(',')));
  if (first.empty()) return Reason{"an empty value hides every GPU, unlike a variable that is not set"};
  if (first.starts_with("GPU-") || first.starts_with("MIG-")) return bad_uuid(first, machine, refused);
  if (first.starts_with('+')) first.remove_prefix(1);
  int64_t number = 0;
  if (std::from_chars(first.data(), first.data() + first.size(), number).ec != std::errc())
    return Reason{text::format("{} is neither a GPU's number nor its UUID", first)};
  if (number < 0) return Reason{"a negative number hides every GPU"};
  return bad_number(static_cast<uint64_t>(number), machine, refused);
}

// The driver reads the variable as it starts. Without that moment, the last value seen has to do.
std::vector<Value> values_in_effect(const Recording& recording) {
  std::vector<Value> values;
  for (const Trace& trace : recording.run.traces) {
    if (trace.init) values.push_back(trace.init->visible_devices);
  }
  if (values.empty()) values = recording.run.visible_devices;
  if (values.empty()) values.push_back(recording.machine.visible_devices);
  return values;
}

std::string fix_key(const Value& value, const Facts& machine) {
  if (value != machine.visible_devices) return "set-by-program";
  return value == "NoDevFiles" ? "slurm" : "default";
}

}  // namespace

Findings devices_hidden(const Recording& recording) {
  const auto& [machine, run] = recording;
  if (!wants_cuda(run) || cuda_worked(run)) return {};
  if (run.has_device_work() && !machine.has_nvidia_gpu()) return {};
  const auto started =
      std::ranges::find_if(run.traces, [](const Trace& trace) { return trace.init.has_value(); });
  const bool refused = started != run.traces.end() && machine.has_nvidia_gpu();
  const std::vector<Value> values = values_in_effect(recording);
  const auto hides = [&](const Value& value) { return why_it_hides(value, machine, refused); };
  // Programs hide the GPU from their helpers on purpose.
  if (!std::ranges::all_of(values, [&](const Value& value) { return hides(value).has_value(); })) return {};

  const Value& value = values.front();
  const Reason reason = *hides(value);
  Finding finding{.id = "devices-hidden",
                  .severity = Severity::kError,
                  .certainty = refused ? reason.certainty : std::max(reason.certainty, Certainty::kLikely),
                  .title = text::format("CUDA_VISIBLE_DEVICES={} hides every GPU", text::shell_quote(*value)),
                  .evidence = {reason.text}};
  if (started != run.traces.end()) {
    finding.where = started->init->where;
    finding.evidence.emplace_back("the driver started with this value, and offered no device");
  }
  if (value != machine.visible_devices)
    finding.evidence.emplace_back("the program set this value itself, or a script that starts it did");
  finding.fix = filled_fix(finding.id, {fix_key(value, machine)}, {});
  return {finding};
}

}  // namespace gpuwhy::rules
