#include "rules/opencl/opencl_rules.h"

namespace gpuwhy::rules {

std::vector<Rule> opencl_rules() {
  return {
      {"opencl-cpu-device", opencl_cpu_device},
      {"opencl-build-failed", opencl_build_failed},
      {"opencl-build-warnings", opencl_build_warnings},
  };
}

}  // namespace gpuwhy::rules
