#pragma once

#include "rules/rule.h"

namespace gpuwhy::rules {

Findings context_churn(const Recording& recording);
Findings debug_build(const Recording& recording);
Findings repeated_compilation(const Recording& recording);
Findings round_trips(const Recording& recording);
Findings small_grid(const Recording& recording);
Findings tiny_transfers(const Recording& recording);

}  // namespace gpuwhy::rules
