#include "rules/speed/speed_rules.h"

namespace gpuwhy::rules {

std::vector<Rule> speed_rules() {
  return {
      {"sync-in-loop", sync_in_loop},
      {"tiny-kernels", tiny_kernels},
      {"pageable-transfers", pageable_transfers},
      {"host-bound", host_bound},
  };
}

}  // namespace gpuwhy::rules
