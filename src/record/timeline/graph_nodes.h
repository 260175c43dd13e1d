// Mends the end times of a graph's nodes. A graph that is replayed after its window has closed overwrites
// the end times of its last traced replay, and leaves the start times alone. Nodes on one stream run one
// after another, so each is held until the next shows when it must have ended.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "record/timeline/step.h"

namespace gpuwhy::record {

class GraphNodes {
 public:
  // Takes the node, and gives back the one before it on its stream.
  std::optional<Work> exchange(uint64_t stream, const Work& node) {
    if (held_.size() == kMostStreams && !held_.contains(stream)) return node;
    const auto [place, is_first] = held_.try_emplace(stream, Held{.node = node});
    if (is_first) return std::nullopt;
    Work before = place->second.node;
    const bool overlaps = before.start_ns <= node.start_ns && node.start_ns + kSlackNs < before.end_ns;
    before.end_ns = overlaps ? node.start_ns : place->second.mended().end_ns;
    const bool same_replay = before.call_start_ns == node.call_start_ns;
    place->second = {.node = node,
                     .longest_ns = overlaps && same_replay ? before.end_ns - before.start_ns : UINT64_MAX};
    return before;
  }

  [[nodiscard]] std::vector<Work> held() const {
    std::vector<Work> nodes;
    nodes.reserve(held_.size());
    for (const auto& [stream, held] : held_) nodes.push_back(held.mended());
    return nodes;
  }

 private:
  static constexpr size_t kMostStreams = 1024;
  static constexpr uint64_t kSlackNs = 50'000;

  struct Held {
    Work node;
    // The last node of a spoilt replay has no successor, and is taken to be like the one before it.
    uint64_t longest_ns = UINT64_MAX;

    [[nodiscard]] Work mended() const {
      Work work = node;
      work.end_ns = work.start_ns + std::min(work.end_ns - work.start_ns, longest_ns);
      return work;
    }
  };

  std::map<uint64_t, Held> held_;
};

}  // namespace gpuwhy::record
