#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "model/finding.h"
#include "model/trace.h"
#include "record/names.h"
#include "record/program/build_folder.h"
#include "record/program/content_folder.h"
#include "record/program/object_folder.h"
#include "record/timeline/timeline_folder.h"
#include "wire/channel.h"

namespace gpuwhy::record {

// Folds everything that one channel says into a Trace of bounded size.
class TraceFolder {
 public:
  TraceFolder(wire::Backend backend, int pid, uint64_t run_start_ns);

  void add(const wire::Record& record);
  void add(const HostSample& sample) { timeline_.add(sample); }

  // The picture so far. More may be added afterwards.
  [[nodiscard]] Trace summarise(uint64_t last_use_ns, const Names& names, const Places& places) const;
  // Why tracing stopped, if it did and there was anything to miss.
  [[nodiscard]] std::optional<Unseen> blindness(const Names& names) const;

 private:
  struct Failure {
    wire::StringId call;
    int32_t status;
    wire::StringId error;
    wire::StringId site;

    auto operator<=>(const Failure&) const = default;
  };

  void add_failure(const wire::Record& record);
  [[nodiscard]] uint64_t lost_launches() const;
  [[nodiscard]] double since_start(uint64_t time_ns) const;

  Backend backend_;
  int pid_;
  uint64_t run_start_ns_;
  std::optional<wire::Record> init_;
  std::optional<wire::Record> blind_;
  std::map<uint32_t, wire::Record> devices_;
  std::map<Failure, uint64_t> failures_;
  uint64_t launch_calls_ = 0;
  uint64_t kernels_ = 0;
  uint64_t contexts_ = 0;
  uint64_t first_context_ns_ = 0;
  uint64_t setup_calls_ns_ = 0;
  std::vector<wire::Record> gpu_offers_;
  TimelineFolder timeline_;
  ObjectFolder objects_;
  BuildFolder builds_;
  ContentFolder contents_;
};

}  // namespace gpuwhy::record
