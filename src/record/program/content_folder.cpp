#include "record/program/content_folder.h"

#include <algorithm>

#include "model/text.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kRemembered = 64;
constexpr size_t kMostSites = 1024;
constexpr size_t kMostRows = 64;
// A count, a maximum or a few such numbers can be the same for any random numbers.
constexpr uint64_t kMostSummaryBytes = 64;

template <typename T>
void remember(std::deque<T>& recent, const T& value) {
  recent.push_front(value);
  if (recent.size() > kRemembered) recent.pop_back();
}

template <typename Map>
bool has_room(const Map& map, const typename Map::key_type& key, size_t most) {
  return map.size() < most || map.contains(key);
}

}  // namespace

void ContentFolder::add(const wire::Record& record) {
  if (record.kind == wire::Kind::kLaunchCall && (record.flags & wire::kGenerator) != 0)
    remember(generator_launches_, {.correlation = record.correlation, .site = record.site});
  if (record.kind != wire::Kind::kContent) return;
  if (record.detail == static_cast<uint8_t>(wire::Direction::kUpload)) {
    add_upload(record);
  } else {
    add_download(record);
    add_output(record);
  }
}

void ContentFolder::add_download(const wire::Record& download) {
  // Zeros that come down and zeros that go up need not be the same data.
  if ((download.flags & wire::kUniform) != 0 || !has_room(checked_, download.site, kMostSites)) return;
  ++checked_[download.site];
  remember(downloads_, download);
}

void ContentFolder::add_upload(const wire::Record& upload) {
  // The way from one context to another does lead through the host.
  const auto download = std::ranges::find_if(downloads_, [&](const wire::Record& earlier) {
    return earlier.value == upload.value && earlier.size == upload.size && earlier.device == upload.device;
  });
  if (download == downloads_.end()) return;
  if (const std::pair sites(download->site, upload.site); has_room(trips_, sites, kMostRows)) {
    Trips& trips = trips_[sites];
    trips = {.bytes = upload.size, .returned = trips.returned + 1};
  }
  downloads_.erase(download);
}

void ContentFolder::add_output(const wire::Record& download) {
  const auto launch = std::ranges::find(generator_launches_, download.correlation, &Launch::correlation);
  if (launch == generator_launches_.end()) return;
  const OutputKey key{.kernel = download.name,
                      .launch_site = launch->site,
                      .read_site = download.site,
                      .read = launch->reads++,
                      .bytes = download.size};
  if (!has_room(outputs_, key, kMostRows)) return;
  Output& output =
      outputs_.try_emplace(key, Output{.first_hash = download.value, .first_inputs = download.status})
          .first->second;
  ++output.checked;
  output.varies = output.varies || download.value != output.first_hash;
  output.inputs_vary = output.inputs_vary || download.status != output.first_inputs;
  output.uniform = output.uniform && (download.flags & wire::kUniform) != 0;
}

Contents ContentFolder::summarise(const Names& names) const {
  Contents contents;
  for (const auto& [sites, trips] : trips_) {
    const Location down = names.location(sites.first);
    const Location up = names.location(sites.second);
    auto row = std::ranges::find_if(
        contents.round_trips, [&](const RoundTrip& other) { return other.down == down && other.up == up; });
    if (row == contents.round_trips.end()) {
      row = contents.round_trips.insert(row, {.down = down, .up = up, .bytes = trips.bytes});
      // A helper function also reads for callers whose data never returns.
      for (const auto& [site, checked] : checked_) row->checked += names.location(site) == down ? checked : 0;
    }
    row->returned += trips.returned;
  }
  for (const auto& [key, output] : outputs_) {
    const bool is_summary = key.bytes <= kMostSummaryBytes;
    if (!output.varies && (output.uniform || (is_summary && output.inputs_vary))) continue;
    const uint64_t first_hash =
        output.first_hash + (is_summary ? static_cast<uint32_t>(output.first_inputs) : 0);
    contents.generator_outputs.push_back({.kernel = names.text(key.kernel),
                                          .launched_at = names.location(key.launch_site),
                                          .read_at = names.location(key.read_site),
                                          .bytes = key.bytes,
                                          .checked = output.checked,
                                          .varies = output.varies,
                                          .first_hash = text::format("{:016x}", first_hash)});
  }
  return contents;
}

}  // namespace gpuwhy::record
