#pragma once

#include "model/report.h"
#include "model/run.h"

namespace gpuwhy::rules {

// What one process's seconds count for in the whole run: one when processes take turns, and 1/N when N work
// side by side, so that a sum over them is their mean.
double process_weight(const Run& run);

// Where the wall time went, and the kernels that took most of it.
RunSummary summarise(const Run& run);

}  // namespace gpuwhy::rules
