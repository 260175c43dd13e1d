#pragma once

#include "model/finding.h"
#include "model/run.h"

namespace gpuwhy::rules {

// Points the finding at where the program computed, and returns the seconds that it did. Imports, compiling
// and starting the driver are left out.
double show_cpu_time(const Run& run, Finding& finding);

}  // namespace gpuwhy::rules
