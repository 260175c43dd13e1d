#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/run.h"
#include "os/child.h"
#include "os/environment.h"
#include "os/scratch_folder.h"
#include "record/channels.h"
#include "record/host_sampler.h"
#include "record/site_resolver.h"

namespace gpuwhy::record {

struct SessionOptions {
  std::vector<std::string> command;
  std::string lib_dir;
  Observers wanted;
  bool full = false;
};

// Observes one run of a program. Whatever can't be observed is listed as unseen, and the program runs anyway.
class Session {
 public:
  Session(const SessionOptions& options, os::Environment environment);

  [[nodiscard]] std::error_code start(os::Child& child);
  // Takes in what has happened since the last call. Call it every 10 to 20 ms.
  void poll();
  void finish(const os::Ending& ending);
  // Gives up observing, after a failure of our own.
  void abandon(const std::string& why);

  // The run so far, or all of it after finish().
  [[nodiscard]] Run snapshot() const;
  // Whether the program may be using CUDA where no agent can trace it.
  [[nodiscard]] bool cuda_untraceable() const;
  [[nodiscard]] std::vector<int> live_pids() const { return sampler_->live_pids(); }

 private:
  void enable_observers(const SessionOptions& options);

  os::Environment environment_;
  os::ScratchFolder folder_;
  Run run_;
  uint64_t start_ns_ = 0;
  bool abandoned_ = false;
  SiteResolver resolver_;
  std::optional<HostSampler> sampler_;
  std::optional<Channels> channels_;
};

}  // namespace gpuwhy::record
