// The least that one line held, in each stretch of its calls. A leak lifts this floor; a batch that is made
// and freed, or a pool, does not.
//
// The stretches are cut by calls rather than by time, since one compilation can outlast a whole loop.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace gpuwhy::record {

struct Holding {
  uint64_t count = 0;
  uint64_t bytes = 0;
};

class FloorHistory {
 public:
  struct Rise {
    Holding by;
    uint64_t from_ns = 0;
    uint64_t until_ns = 0;
  };

  // A call, with what the line held just before it.
  void add(uint64_t time_ns, Holding held, bool follows_launch);

  // Over the later half of the calls. Empty unless the floor rose all through it, and kernels ran meanwhile.
  [[nodiscard]] std::optional<Rise> rise() const;

 private:
  struct Stretch {
    Holding floor;
    uint64_t start_ns = 0;
    uint64_t steps = 0;

    void join(const Stretch& later);
  };

  [[nodiscard]] Stretch joined(size_t from, size_t until) const;

  std::vector<Stretch> stretches_;
  uint64_t calls_ = 0;
  uint64_t calls_per_stretch_ = 1;
  uint64_t last_ns_ = 0;
};

}  // namespace gpuwhy::record
