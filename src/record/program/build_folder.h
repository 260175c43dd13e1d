#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/builds.h"
#include "record/names.h"

namespace gpuwhy::record {

// Tells builds that repeat earlier ones from new ones, and keeps what the compiler said. It needs the hash
// of a build's source, which only OpenCL's records carry.
class BuildFolder {
 public:
  void add(const wire::Record& record);
  [[nodiscard]] Builds summarise(uint64_t run_start_ns, const Names& names) const;

 private:
  struct Line {
    Rebuilds totals;
    uint64_t last_ns = 0;
    std::set<uint64_t> group_sizes;  // that its variants ran with
  };
  struct Message {
    wire::StringId site = 0;
    int32_t status = 0;
    wire::StringId options = 0;
    wire::StringId log = 0;
    uint64_t count = 0;
    // How many there had been when it last came.
    uint64_t successes = 0;
    uint64_t launches = 0;
  };
  struct KernelTimes {
    wire::StringId debug_site = 0;
    double debug_s = 0;
    double all_s = 0;
  };

  void add_success(const wire::Record& build);
  Message* message_of(const wire::Record& record);
  void add_launch(const wire::Record& launch);
  void add_kernel(const wire::Record& kernel);

  uint64_t launches_ = 0;
  uint64_t successes_ = 0;
  std::unordered_set<uint64_t> sources_;
  std::unordered_set<uint64_t> sources_without_numbers_;
  std::set<std::pair<uint64_t, uint32_t>> sources_by_context_;
  std::map<wire::StringId, Line> lines_;
  std::map<wire::StringId, wire::StringId> options_;   // the latest, by site
  std::optional<wire::StringId> unlaunched_variant_;   // by site
  std::map<wire::StringId, wire::StringId> variants_;  // the site of the build, by kernel
  std::vector<Message> messages_;
  std::unordered_map<wire::StringId, KernelTimes> kernels_;  // by name
};

}  // namespace gpuwhy::record
