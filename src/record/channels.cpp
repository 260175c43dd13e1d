#include "record/channels.h"

#include <algorithm>
#include <filesystem>

#include "model/text.h"
#include "record/sampling/proc.h"

namespace gpuwhy::record {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostTraces = 128;

class ChannelNames final : public Names {
 public:
  ChannelNames(const ChannelReader& reader, SiteResolver& resolver) : reader_(reader), resolver_(resolver) {}

  [[nodiscard]] std::string text(wire::StringId id) const override { return std::string(reader_.text(id)); }
  [[nodiscard]] Location location(wire::StringId site) const override {
    return site == 0 ? Location{} : resolver_.resolve(reader_.text(site));
  }

 private:
  const ChannelReader& reader_;
  SiteResolver& resolver_;
};

bool is_alive(int pid) {
  const std::optional<TaskStat> stat = process_stat(pid);
  return stat && !stat->ended();
}

void add_once(std::vector<Unseen>& list, const Unseen& unseen) {
  if (std::ranges::find(list, unseen.why, &Unseen::why) == list.end()) list.push_back(unseen);
}

}  // namespace

void Channels::open_new() {
  unreadable_ = 0;
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().string();
    if (!name.ends_with(wire::kChannelSuffix) || std::ranges::find(live_, name, &Source::name) != live_.end())
      continue;
    std::unique_ptr<ChannelReader> reader = ChannelReader::open(name);
    if (reader == nullptr) {
      ++unreadable_;
      continue;
    }
    TraceFolder folder(reader->backend(), reader->pid(), run_start_ns_);
    live_.push_back({.name = name, .reader = std::move(reader), .folder = std::move(folder)});
  }
}

void Channels::drain(bool last) {
  open_new();
  live_.remove_if([&](Source& source) {
    const bool ended = last || source.reader->writer_is_gone();
    drain(source, ended);
    if (!ended) return false;
    source.cut_off = last && is_alive(source.reader->pid());
    summarise(source, ended_);
    std::error_code ignored;
    fs::remove(source.name, ignored);
    return true;
  });
}

void Channels::drain(Source& source, bool last) {
  source.reader->drain(last, [&](const wire::Record& record) {
    source.folder.add(record);
    // The table of strings only grows, so a higher id is a new site.
    if (record.site > source.newest_site) {
      source.newest_site = record.site;
      resolver_.prepare(source.reader->text(record.site));
    }
    if (record.kind == wire::Kind::kBlind &&
        record.detail != static_cast<uint8_t>(wire::Blindness::kOwnProfiler))
      any_untraceable_ = true;
    if (record.kind == wire::Kind::kLaunchCall && record.thread != source.last_thread) {
      source.last_thread = record.thread;
      sampler_.watch_thread(source.reader->pid(), static_cast<int>(record.thread));
    }
  });
}

void Channels::add(const HostSample& sample) {
  for (Source& source : live_) {
    if (source.reader->pid() == sample.pid) source.folder.add(sample);
  }
}

void Channels::summarise(const Source& source, Summaries& summaries) const {
  const ChannelReader& reader = *source.reader;
  const ChannelNames names(reader, resolver_);
  summaries.traces.push_back(source.folder.summarise(
      reader.last_use_ns(), names, [this](PlaceId place) { return sampler_.location(place); }));
  summaries.traces.back().cut_off = source.cut_off;
  if (source.cut_off)
    add_once(summaries.unseen, {"the rest of a process that uses the GPU",
                                "it was still running when the command ended. End the script with `wait`"});
  if (const auto blindness = source.folder.blindness(names)) add_once(summaries.unseen, *blindness);
  summaries.dropped_records += reader.dropped_records();
  summaries.dropped_strings += reader.dropped_strings();
  if (summaries.traces.size() > kMostTraces) {
    const auto shortest = std::ranges::min_element(
        summaries.traces, {}, [](const Trace& trace) { return trace.timeline.span_s(); });
    if (shortest->timeline.has_work()) ++summaries.dropped_traces;
    summaries.traces.erase(shortest);
  }
}

void Channels::summarise_into(Run& run) const {
  Summaries all = ended_;
  for (const Source& source : live_) summarise(source, all);
  run.traces = std::move(all.traces);
  run.unseen.insert(run.unseen.end(), all.unseen.begin(), all.unseen.end());
  uint64_t lost_launches = 0;
  for (const Trace& trace : run.traces) lost_launches += trace.lost_launches;
  const auto lost = [&](uint64_t count, std::string_view what, std::string_view why) {
    if (count > 0)
      run.unseen.push_back(
          {text::format("{} ({})", what, text::count(static_cast<double>(count))), std::string(why)});
  };
  lost(all.dropped_records, "some records",
       "they came faster than they could be stored, so GPU times are lower bounds");
  lost(lost_launches, "some kernels",
       "they were launched, and the driver had not reported their times by the end, so GPU times are lower "
       "bounds");
  lost(all.dropped_strings, "some kernel names and lines", "the table of names was full");
  lost(all.dropped_traces, "the GPU work of some short processes", "only the longest are kept");
  lost(unreadable_, "the GPU calls of some processes",
       "they could not be written: the temporary folder is full, or `ulimit -f` is too low");
  run.untraced_processes += unreadable_;
  run.dropped_records = all.dropped_records;
}

}  // namespace gpuwhy::record
