// A rule is a pure function from what was observed to the findings of one cause.
#pragma once

#include <string_view>
#include <vector>

#include "model/finding.h"
#include "model/run.h"

namespace gpuwhy::rules {

using Findings = std::vector<Finding>;

struct Rule {
  std::string_view id;
  Findings (*judge)(const Recording&);
};

// Each family's rules. Those about set-up come in the order in which a user should look.
std::vector<Rule> setup_rules();
std::vector<Rule> opencl_rules();
std::vector<Rule> speed_rules();
std::vector<Rule> waste_rules();
std::vector<Rule> leak_rules();

}  // namespace gpuwhy::rules
