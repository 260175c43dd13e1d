#include "rules/leak/leak_rules.h"

namespace gpuwhy::rules {

std::vector<Rule> leak_rules() {
  return {
      {"device-memory-growth", device_memory_growth},
      {"handle-leak", handle_leak},
      {"repeated-random", repeated_random},
  };
}

}  // namespace gpuwhy::rules
