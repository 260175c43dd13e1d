// What the program asked the dynamic loader for, and what came of it.
#pragma once

#include <string>

#include "model/run.h"

namespace gpuwhy::record {

// Sets run.libraries from the log. Where the audit was off or incomplete, it says so in run.observers and
// run.unseen, and makes do with what run.processes had mapped and with a search of our own for the driver.
void add_libraries(const std::string& session_dir, Run& run);

}  // namespace gpuwhy::record
