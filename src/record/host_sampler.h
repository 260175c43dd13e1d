#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "model/finding.h"
#include "model/process.h"
#include "record/host_sample.h"
#include "record/site_resolver.h"

namespace gpuwhy::record {

class ProcessTree;
class SampledProcess;
struct SamplingContext;

// Watches what the program's processes do on the host, from outside. Signals and ptrace stops would change
// the program (they cut its sleeps short, and keep debuggers out), so it only reads /proc and the
// program's memory.
class HostSampler {
 public:
  HostSampler(int root_pid, uint64_t run_start_ns, SiteResolver& resolver);
  HostSampler(const HostSampler&) = delete;
  HostSampler& operator=(const HostSampler&) = delete;
  ~HostSampler();

  // Names a thread that launches GPU work. Its process is adopted if it was not found in the tree.
  void watch_thread(int pid, int tid);

  // Call it every 10 to 20 ms. It gives at most one sample a process, and leaves some out when it must, to
  // stay under 1.5% of one core; their next samples then stand for more time.
  std::vector<HostSample> sample();

  [[nodiscard]] Location location(PlaceId place) const;
  // In the order of their starts. Of very many, those that matter most are kept.
  [[nodiscard]] std::vector<Process> processes() const;
  [[nodiscard]] std::vector<int> live_pids() const;
  [[nodiscard]] std::vector<Unseen> unseen() const;

 private:
  uint64_t look_at_clock();
  void adopt(int pid, uint64_t since_ns);
  void discover(uint64_t now_ns);
  [[nodiscard]] std::vector<SampledProcess*> most_overdue_first(uint64_t now_ns) const;
  void retire(int pid);

  int root_pid_;
  std::unique_ptr<SamplingContext> context_;
  std::unique_ptr<ProcessTree> tree_;
  std::map<int, std::unique_ptr<SampledProcess>> live_;
  std::vector<std::unique_ptr<SampledProcess>> ended_;
  static constexpr int64_t kMaxCreditNs = 20'000'000;
  int64_t credit_ns_ = kMaxCreditNs;  // CPU time that may still be spent
  uint64_t credited_ns_;
  uint64_t looked_ns_;
  uint64_t discovered_ns_;
  uint64_t next_discovery_ns_ = 0;
};

}  // namespace gpuwhy::record
