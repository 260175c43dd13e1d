// Machines and runs for the tests of the set-up rules.
#pragma once

#include <gtest/gtest.h>

#include "rules/judge.h"

namespace gpuwhy::scenes {

using Ids = std::vector<std::string>;

inline Facts one_gpu_machine() {
  return {.pci_visible = true,
          .cards = {{.address = "0000:00:06.0", .id = "10de:2335", .vendor = GpuVendor::kNvidia}},
          .nvidia_module = {.loaded = true, .version = "580.178.04", .gpus = 1, .device_nodes = 1}};
}

inline LibraryRequest not_found(const std::string& name) {
  return {.name = name, .tried = {"/usr/lib/" + name}};
}

inline LibraryRequest found(const std::string& name, LibraryState state = LibraryState::kGood) {
  const LibraryFile file{.path = "/opt/lib/" + name, .state = state};
  return {.name = name, .tried = {file.path}, .found = {file}, .loaded = file.loads() ? file.path : ""};
}

// A program that asked for these libraries on a healthy machine, gave the GPU no work, and ended well.
inline Recording asking_for(std::vector<LibraryRequest> libraries) {
  if (!libraries.empty()) libraries.back().was_last = true;
  return {.machine = one_gpu_machine(),
          .run = {.command = {"program"},
                  .wall_s = 10,
                  .exit_code = 0,
                  .observers = {.audit = true, .cuda = true, .opencl = true},
                  .processes = {{.pid = 1, .program = "program"}},
                  .libraries = std::move(libraries)}};
}

inline Trace driver_offering_nothing(std::optional<std::string> visible_devices = std::nullopt) {
  return {.pid = 1,
          .init = DriverInit{.where = {.file = "train.py", .line = 3},
                             .visible_devices = std::move(visible_devices)}};
}

inline Trace idle_gpu() {
  Trace trace = driver_offering_nothing();
  trace.devices = {{.name = "H200"}};
  return trace;
}

inline Trace working(Backend backend, DeviceType type) {
  return {.backend = backend,
          .pid = 2,
          .devices = {{.name = "device", .type = type, .used = true}},
          .timeline = {.first_work_s = 1, .last_work_s = 9, .traced_s = 8, .kernel_s = 8}};
}

inline Trace busy_gpu() { return working(Backend::kCuda, DeviceType::kGpu); }

// The ids of the findings of this severity.
inline Ids ids(const Recording& recording, Severity severity = Severity::kError) {
  Ids listed;
  for (const Finding& finding : rules::judge(recording).findings) {
    if (finding.severity == severity) listed.push_back(finding.id);
  }
  return listed;
}

inline Finding first_finding(const Recording& recording) { return rules::judge(recording).findings.at(0); }

}  // namespace gpuwhy::scenes
