#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "record/sampling/context.h"
#include "record/sampling/loaded_code.h"
#include "record/sampling/time_account.h"

namespace gpuwhy::record {

// One process of the program, from when it is found until it ends, through any exec.
class SampledProcess {
 public:
  SampledProcess(int pid, const TaskStat& stat, uint64_t since_ns, SamplingContext& context);

  [[nodiscard]] int pid() const { return pid_; }
  void watch(int tid);
  // The time up to now is charged to nothing.
  void skip_to(uint64_t now_ns) { sampled_ns_ = now_ns; }
  // Empty once the process has ended.
  std::optional<HostSample> sample(uint64_t now_ns);
  [[nodiscard]] Process summary() const;

  // When not all can be sampled, the highest go first.
  [[nodiscard]] uint64_t urgency(uint64_t now_ns) const;
  // When not all can be reported, the highest are kept.
  [[nodiscard]] std::tuple<bool, bool, bool, uint64_t> importance() const {
    return {pid_ == context_->root_pid, launches_, code_.uses_gpu_code(), cpu_ns_};
  }

 private:
  int running_driver(const TaskStat& stat);
  uint64_t newly_preempted_ns();
  PythonStack stack_of(int tid);
  bool others_computed(const TaskStat& stat, uint64_t span_ns);
  void account_for_others(const HostSample& sample);

  int pid_;
  SamplingContext* context_;
  uint64_t start_ticks_;
  uint64_t started_ns_;
  uint64_t sampled_ns_;
  uint64_t cpu_ns_;
  uint64_t others_cpu_ns_ = 0;      // of all threads but the main one
  uint64_t others_unspent_ns_ = 0;  // the part of it that no sample stands for yet
  uint64_t unpaid_preempted_ns_ = 0;
  bool idle_ = false;
  bool launches_ = false;
  std::vector<int> watched_;
  std::map<int, uint64_t> preempted_ns_;  // by thread, as last read
  LoadedCode code_;
  TimeAccount account_;
};

}  // namespace gpuwhy::record
