#pragma once

#include <functional>

#include "model/timeline.h"
#include "record/names.h"
#include "record/timeline/tally.h"

namespace gpuwhy::record {

// A Timeline with only its tables filled in: the tally's weightiest rows, with their ids turned into names
// and lines.
Timeline timeline_rows(const Tally& tally, double preempted_s, const Names& names,
                       const std::function<Location(PlaceId)>& places);

}  // namespace gpuwhy::record
