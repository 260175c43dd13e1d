#include "record/timeline/timeline_folder.h"

#include <algorithm>

#include "record/timeline/timeline_rows.h"

namespace gpuwhy::record {

void TimelineFolder::add(const wire::Record& record) {
  queue_.add(record);
  fold_some();
}

void TimelineFolder::add(const HostSample& sample) {
  queue_.add(sample);
  fold_some();
}

void TimelineFolder::fold_some() {
  queue_.release_some([this](const Step& step) { std::visit(judge_, step); });
}

TimelineFolder::Summary TimelineFolder::summarise(uint64_t run_start_ns, uint64_t last_use_ns,
                                                  const Names& names, const Places& places) const {
  GapJudge judge = judge_;
  queue_.peek_all([&judge](const Step& step) { std::visit(judge, step); });
  GapJudge::Result result = judge.finish(last_use_ns);

  Timeline timeline = timeline_rows(result.whole, result.preempted_s, names, places);
  if (result.first_work_ns == 0) {
    timeline.early_compile_s = result.late_compile_s;
    return {.timeline = std::move(timeline)};
  }
  const auto since_start = [&](uint64_t time_ns) {
    return to_seconds(std::max(time_ns, run_start_ns + 1) - run_start_ns);
  };
  timeline.first_work_s = since_start(result.first_work_ns);
  timeline.last_work_s = since_start(result.last_work_ns);
  const double span_s = timeline.span_s();
  timeline.traced_s = std::max(0.0, span_s - result.paused_s);
  timeline.kernel_s = std::min(result.whole.kernel_s, span_s);
  timeline.copy_s = std::clamp(result.whole.busy_s - result.whole.kernel_s, 0.0, span_s - timeline.kernel_s);
  timeline.compile_s =
      std::min(result.compile_s, std::max(0.0, span_s - timeline.kernel_s - timeline.copy_s));
  timeline.early_compile_s = std::min(result.early_compile_s, timeline.first_work_s);
  timeline.late_compile_s = result.late_compile_s;
  timeline.ended_in_pause = result.ended_in_pause;
  timeline.warm_up_s = std::min(result.warm_up_s, span_s);
  return {.timeline = std::move(timeline), .devices = std::move(result.devices)};
}

}  // namespace gpuwhy::record
