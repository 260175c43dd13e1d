#include "record/sampling/time_account.h"

#include "wire/patterns.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxEntries = 1024;
constexpr size_t kMaxReported = 10;
constexpr double kSecondsPerNs = 1e-9;

// When the table is full its lighter half goes, so that a line that turns hot late still gets in.
template <typename Key>
void add(std::map<Key, uint64_t>& totals, const Key& key, uint64_t span_ns) {
  if (totals.size() == kMaxEntries) {
    std::vector<std::pair<Key, uint64_t>> entries(totals.begin(), totals.end());
    std::ranges::sort(entries, std::greater(), &std::pair<Key, uint64_t>::second);
    totals = {entries.begin(), entries.begin() + (kMaxEntries / 2)};
  }
  totals[key] += span_ns;
}

template <typename Key>
std::vector<std::pair<Key, uint64_t>> largest(const std::map<Key, uint64_t>& totals) {
  std::vector<std::pair<Key, uint64_t>> entries(totals.begin(), totals.end());
  std::ranges::stable_sort(entries, std::greater(), &std::pair<Key, uint64_t>::second);
  entries.resize(std::min(entries.size(), kMaxReported));
  return entries;
}

// "torch" for "import torch.nn as nn" or "from torch import nn". Empty unless the line names one package.
std::string named_package(std::string_view source) {
  const bool single =
      source.starts_with("from ") || (source.starts_with("import ") && !wire::contains(source, ","));
  if (!single || wire::contains(source, ";")) return "";
  source.remove_prefix(source.find(' ') + 1);
  return std::string(source.substr(0, source.find_first_of(" .#")));
}

double seconds(uint64_t ns) { return static_cast<double>(ns) * kSecondsPerNs; }

}  // namespace

void TimeAccount::add_computing(PlaceId place, uint64_t span_ns) {
  compute_ns_ += span_ns;
  if (place != 0) add(line_ns_, place, span_ns);
}

void TimeAccount::add_importing(PlaceId place, const std::string& package, uint64_t span_ns) {
  add(import_ns_, {package.empty() ? place : 0, package}, span_ns);
}

void TimeAccount::summarise(const Places& places, Process& process) const {
  process.compute_s = seconds(compute_ns_);
  for (const auto& [place, ns] : largest(line_ns_))
    process.hot_lines.push_back({.where = places.location(place), .seconds = seconds(ns)});

  std::map<std::string, uint64_t> package_ns;
  for (const auto& [key, ns] : import_ns_) {
    const std::string package =
        key.second.empty() ? named_package(places.location(key.first).source) : key.second;
    if (!package.empty()) package_ns[package] += ns;
  }
  for (const auto& [package, ns] : largest(package_ns))
    process.imports.push_back({.package = printable(package, 100), .seconds = seconds(ns)});
}

}  // namespace gpuwhy::record
