#pragma once

#include "rules/rule.h"

namespace gpuwhy::rules {

Findings host_bound(const Recording& recording);
Findings pageable_transfers(const Recording& recording);
Findings sync_in_loop(const Recording& recording);
Findings tiny_kernels(const Recording& recording);

}  // namespace gpuwhy::rules
