#pragma once

#include "rules/rule.h"

namespace gpuwhy::rules {

Findings opencl_build_failed(const Recording& recording);
Findings opencl_build_warnings(const Recording& recording);
Findings opencl_cpu_device(const Recording& recording);

}  // namespace gpuwhy::rules
