#pragma once

#include "rules/rule.h"

namespace gpuwhy::rules {

Findings cpu_only_build(const Recording& recording);
Findings devices_hidden(const Recording& recording);
Findings driver_library_missing(const Recording& recording);
Findings driver_stub_loaded(const Recording& recording);
Findings gpu_never_requested(const Recording& recording);
Findings library_corrupt(const Recording& recording);
Findings library_missing(const Recording& recording);
Findings library_wrong_arch(const Recording& recording);
Findings no_gpu_code(const Recording& recording);
Findings no_gpu_hardware(const Recording& recording);

// The rules that name something in the way of GPU work.
std::vector<Rule> obstacle_rules();

}  // namespace gpuwhy::rules
