#pragma once

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/objects.h"
#include "record/names.h"
#include "record/program/floor_history.h"
#include "wire/channel.h"

namespace gpuwhy::record {

// Follows objects from the call that makes them to the one that frees them.
class ObjectFolder {
 public:
  explicit ObjectFolder(wire::Backend backend) : backend_(backend) {}

  void add(const wire::Record& record);
  [[nodiscard]] std::vector<ObjectTotals> summarise(uint64_t run_start_ns, const Names& names) const;

 private:
  using MakerKey = std::pair<ObjectKind, wire::StringId>;
  // One call stack, and one kind of object.
  struct Maker {
    ObjectTotals totals;
    Holding held;
    FloorHistory floors;
    std::set<uint32_t> threads;
    uint64_t first_ns = 0;
    uint64_t launches_before = 0;
    uint64_t most_held = 0;
    uint64_t used_after_last_call = 0;  // events; those used earlier and still held have leaked
    uint32_t launch_before = 0;         // the correlation of the latest launch at its last call
    uint64_t busy_at_first_ns = 0;
    // When the device had caught up with its calls, and how long it had been busy since the first.
    uint64_t caught_up_ns = 0;
    uint64_t busy_ns = 0;
  };
  struct Live {
    MakerKey maker;
    Holding amount;
  };

  static std::optional<Growth> growth_of(const Maker& maker, uint64_t run_start_ns);

  void add_made(const wire::Record& record);
  void add_late_use(const wire::Record& record);
  void add_kernel(const wire::Record& kernel);
  void add_freed(const wire::Record& record);
  void forget(uint64_t handle);
  void forget_all();
  [[nodiscard]] bool seen_before(uint32_t likeness);

  wire::Backend backend_;
  std::map<MakerKey, Maker> makers_;
  std::unordered_map<uint64_t, Live> live_;
  std::unordered_set<uint32_t> likenesses_;
  uint64_t launches_ = 0;
  uint32_t latest_launch_ = 0;
  uint64_t busy_ns_ = 0;
  std::set<std::pair<uint32_t, MakerKey>> by_launch_before_;
};

}  // namespace gpuwhy::record
