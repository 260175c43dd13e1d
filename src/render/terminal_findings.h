#pragma once

#include <vector>

#include "model/finding.h"
#include "render/page.h"

namespace gpuwhy::render {

// The first three in full, and the rest in brief.
void add_findings(const std::vector<Finding>& findings, Page& page);

}  // namespace gpuwhy::render
