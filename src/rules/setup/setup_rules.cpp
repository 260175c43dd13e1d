#include "rules/setup/setup_rules.h"

namespace gpuwhy::rules {

std::vector<Rule> obstacle_rules() {
  return {
      {"no-gpu-hardware", no_gpu_hardware},       {"driver-library-missing", driver_library_missing},
      {"driver-stub-loaded", driver_stub_loaded}, {"devices-hidden", devices_hidden},
      {"library-missing", library_missing},       {"library-corrupt", library_corrupt},
      {"library-wrong-arch", library_wrong_arch}, {"cpu-only-build", cpu_only_build},
  };
}

std::vector<Rule> setup_rules() {
  std::vector<Rule> rules = obstacle_rules();
  rules.push_back({"gpu-never-requested", gpu_never_requested});
  rules.push_back({"no-gpu-code", no_gpu_code});
  return rules;
}

}  // namespace gpuwhy::rules
