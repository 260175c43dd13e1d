#pragma once

#include <deque>
#include <functional>
#include <unordered_map>
#include <vector>

#include "record/timeline/graph_nodes.h"
#include "record/timeline/step.h"

namespace gpuwhy::record {

// Puts what happened into the order in which it happened. Calls arrive at once, but the device's records
// come in batches, so the newest steps are held back for those that belong before them.
class StepQueue {
 public:
  using Sink = std::function<void(const Step&)>;

  void add(const wire::Record& record);
  void add(const HostSample& sample) { steps_.emplace_back(sample); }

  // Hands over the oldest steps, once enough are held.
  void release_some(const Sink& sink);
  // Shows every step that is still held, and keeps them.
  void peek_all(const Sink& sink) const;

 private:
  struct Call {
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t source;
    uint64_t destination;
    wire::StringId site;
    uint32_t thread;
    uint32_t trace_cost_ns;
    uint16_t flags;
    bool from_helper_thread;
  };
  // The device may be far behind the host. For it, a window opens only after the work of earlier ones.
  struct HeldEdge {
    WindowEdge edge;
    uint64_t due_ns = 0;
  };

  void add_call(const wire::Record& record);
  void add_host_call(const wire::Record& record, HostCall::Type type);
  void add_work(const wire::Record& record);
  void hold_next_window_for(const Work& work);
  // Hands over the edges from the `first` on that are due by then, and returns where it stopped.
  [[nodiscard]] size_t pass_edges(size_t first, uint64_t time_ns, const Sink& sink) const;
  [[nodiscard]] const Call* find_call(uint32_t correlation) const;
  wire::StringId site_of(const wire::Record& record);

  // By correlation. A graph's launch starts many pieces of work and a captured call none, so calls are
  // forgotten by age: the older map is dropped when the newer fills.
  std::unordered_map<uint32_t, Call> calls_;
  std::unordered_map<uint32_t, Call> older_calls_;
  GraphNodes graph_nodes_;
  std::deque<HeldEdge> edges_;
  std::vector<Step> steps_;
  size_t sorted_ = 0;  // how many of the steps are already in order
  uint64_t newest_work_ns_ = 0;
  wire::StringId last_site_ = 0;
};

}  // namespace gpuwhy::record
