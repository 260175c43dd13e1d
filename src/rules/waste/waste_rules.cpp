#include "rules/waste/waste_rules.h"

namespace gpuwhy::rules {

std::vector<Rule> waste_rules() {
  return {
      {"context-churn", context_churn}, {"repeated-compilation", repeated_compilation},
      {"small-grid", small_grid},       {"tiny-transfers", tiny_transfers},
      {"round-trips", round_trips},     {"debug-build", debug_build},
  };
}

}  // namespace gpuwhy::rules
