#pragma once

#include "rules/rule.h"

namespace gpuwhy::rules {

Findings device_memory_growth(const Recording& recording);
Findings handle_leak(const Recording& recording);
Findings repeated_random(const Recording& recording);

}  // namespace gpuwhy::rules
