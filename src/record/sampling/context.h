// What the processes of one run share while they are sampled.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/finding.h"
#include "record/host_sample.h"
#include "record/sampling/python_images.h"
#include "record/site_resolver.h"

namespace gpuwhy::record {

// Numbers the sites that samples found.
class Places {
 public:
  explicit Places(SiteResolver& resolver) : resolver_(&resolver) {}

  // Zero for an empty site, and for new ones once there are too many.
  PlaceId id(const std::string& site) {
    if (const auto found = ids_.find(site); found != ids_.end()) return found->second;
    if (site.empty() || bytes_ > kMaxBytes) return 0;
    bytes_ += site.size();
    const auto added = ids_.emplace(site, static_cast<PlaceId>(sites_.size() + 1)).first;
    resolver_->prepare(site);
    sites_.push_back(added->first);
    return added->second;
  }

  [[nodiscard]] Location location(PlaceId place) const {
    return place == 0 || place > sites_.size() ? Location{} : resolver_->resolve(sites_[place - 1]);
  }

 private:
  static constexpr size_t kMaxBytes = 2U << 20U;

  SiteResolver* resolver_;
  std::unordered_map<std::string, PlaceId> ids_;
  std::vector<std::string_view> sites_;  // the keys of ids_
  size_t bytes_ = 0;
};

struct SamplingContext {
  int root_pid = 0;
  uint64_t run_start_ns = 0;
  Places places;
  PythonImages images;
  std::vector<Unseen> unseen;

  void miss(const Unseen& gap) {
    constexpr size_t kMaxUnseen = 8;
    if (unseen.size() < kMaxUnseen && std::ranges::find(unseen, gap) == unseen.end()) unseen.push_back(gap);
  }
};

}  // namespace gpuwhy::record
