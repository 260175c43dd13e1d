#include "model/text.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"
#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {
namespace {

std::string_view vendor_name(GpuVendor vendor) {
  if (vendor == GpuVendor::kAmd) return "an AMD GPU";
  return vendor == GpuVendor::kIntel ? "an Intel GPU" : "a display controller that can't compute";
}

std::string on_the_bus(const Facts& machine) {
  if (!machine.pci_visible)
    return "the PCI bus is empty or hidden, as in some virtual machines and sandboxes";
  if (machine.cards.empty()) return "the PCI bus holds no GPU";
  const PciCard* shown = &machine.cards.front();
  for (const PciCard& card : machine.cards) {
    if (card.vendor != GpuVendor::kOther) shown = &card;
  }
  return text::format("the PCI bus holds {} ({} at {}), and no NVIDIA card", vendor_name(shown->vendor),
                      shown->id, shown->address);
}

// OpenCL has a use for the CPU, and a program that only asks after GPUs has its answer.
bool needed_a_gpu(const Run& run) {
  if (run.has_device_work()) return false;
  if (wants_cuda(run) || has_framework(run)) return true;
  for (const Trace& trace : run.traces) {
    if (!trace.devices.empty()) return false;
  }
  return wants_opencl(run) && run.observers.opencl && program_failed(run);
}

}  // namespace

Findings no_gpu_hardware(const Recording& recording) {
  const auto& [machine, run] = recording;
  if (!has_gpu_code(run) || cuda_worked(run) || machine.has_nvidia_gpu()) return {};
  const bool has_other_gpu = machine.has_gpu() || was_offered_gpu(run, Backend::kOpenCl);
  const bool cuda_alone = wants_cuda(run) && !run.has_device_work() && run.gpu_used() == false;
  if (has_other_gpu && !cuda_alone) return {};

  Finding finding{.id = "no-gpu-hardware",
                  .severity = needed_a_gpu(run) ? Severity::kError : Severity::kNote,
                  .certainty = machine.pci_visible ? Certainty::kProved : Certainty::kLikely,
                  .evidence = {on_the_bus(machine)}};
  // A container that sees the bus sees the host's cards, given to it or not.
  const std::string_view place = machine.container && !machine.pci_visible ? "container" : "machine";
  if (has_other_gpu) {
    finding.title = text::format("the program uses CUDA, and this {} has no NVIDIA GPU", place);
    finding.fix = filled_fix(finding.id, {"other-vendor"}, {});
    return {finding};
  }
  finding.title =
      text::format("this {} has no GPU{}", place, run.has_device_work() ? ", so OpenCL ran on the CPU" : "");
  finding.evidence.emplace_back("/dev has no GPU's device file");
  finding.fix = filled_fix(finding.id, {machine.wsl ? "wsl" : std::string(place)}, {});
  return {finding};
}

}  // namespace gpuwhy::rules
