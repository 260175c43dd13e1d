#pragma once

#include <functional>
#include <set>

#include "model/timeline.h"
#include "record/names.h"
#include "record/timeline/gap_judge.h"
#include "record/timeline/step_queue.h"

namespace gpuwhy::record {

using Places = std::function<Location(PlaceId)>;

// Folds one channel's records, and the samples of its process, into a Timeline of bounded size.
class TimelineFolder {
 public:
  void add(const wire::Record& record);
  void add(const HostSample& sample);

  struct Summary {
    Timeline timeline;
    std::set<uint32_t> devices;  // that work ran on
  };
  // The picture so far. More may be added afterwards.
  [[nodiscard]] Summary summarise(uint64_t run_start_ns, uint64_t last_use_ns, const Names& names,
                                  const Places& places) const;

 private:
  void fold_some();

  StepQueue queue_;
  GapJudge judge_;
};

}  // namespace gpuwhy::record
