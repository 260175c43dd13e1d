#pragma once

#include <vector>

#include "model/report.h"
#include "model/run.h"
#include "rules/rule.h"

namespace gpuwhy::rules {

std::vector<Rule> all_rules();

// Applies every rule, and reaches the verdict.
Report judge(const Recording& recording);

}  // namespace gpuwhy::rules
