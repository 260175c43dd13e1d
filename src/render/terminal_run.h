// The tables about a run.
#pragma once

#include <string>
#include <string_view>

#include "model/report.h"
#include "render/page.h"

namespace gpuwhy::render {

void add_account(const RunSummary& run, Page& page);
void add_top_kernels(const RunSummary& run, Page& page);
void add_failed_calls(const RunSummary& run, Page& page);

// A kernel's name without its return type, namespaces and arguments, which in C++ can fill a screen.
std::string short_kernel_name(std::string_view name);

}  // namespace gpuwhy::render
