#pragma once

#include <list>
#include <memory>
#include <string>
#include <vector>

#include "model/run.h"
#include "record/channel_reader.h"
#include "record/host_sampler.h"
#include "record/site_resolver.h"
#include "record/trace_folder.h"

namespace gpuwhy::record {

// All the channels of a run. It finds them as processes make them, and keeps only a summary of those that
// ended.
class Channels {
 public:
  Channels(std::string folder, uint64_t run_start_ns, SiteResolver& resolver, HostSampler& sampler)
      : folder_(std::move(folder)), run_start_ns_(run_start_ns), resolver_(resolver), sampler_(sampler) {}

  // With `last`, nothing more is expected.
  void drain(bool last);
  void add(const HostSample& sample);

  // Adds the traces so far, and what they missed.
  void summarise_into(Run& run) const;
  // Whether some process has a GPU to use and no way for us to trace it.
  [[nodiscard]] bool any_untraceable() const { return any_untraceable_; }

 private:
  struct Source {
    std::string name;
    std::unique_ptr<ChannelReader> reader;
    TraceFolder folder;
    uint32_t last_thread = 0;
    wire::StringId newest_site = 0;
    bool cut_off = false;
  };
  struct Summaries {
    std::vector<Trace> traces;
    std::vector<Unseen> unseen;
    uint64_t dropped_records = 0;
    uint64_t dropped_strings = 0;
    uint64_t dropped_traces = 0;
  };

  void open_new();
  void drain(Source& source, bool last);
  void summarise(const Source& source, Summaries& summaries) const;

  std::string folder_;
  uint64_t run_start_ns_;
  SiteResolver& resolver_;
  HostSampler& sampler_;
  std::list<Source> live_;
  Summaries ended_;
  size_t unreadable_ = 0;
  bool any_untraceable_ = false;
};

}  // namespace gpuwhy::record
