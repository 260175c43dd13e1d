#pragma once

#include <string>

#include "model/report.h"
#include "render/page.h"

namespace gpuwhy::render {

std::string terminal_text(const Report& report, const Style& style);

}  // namespace gpuwhy::render
