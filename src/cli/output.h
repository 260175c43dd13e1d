// How every verb writes its results.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

#include "model/report.h"
#include "model/run.h"
#include "render/page.h"

namespace gpuwhy::cli {

// Colour only on a terminal and without NO_COLOR; its width, or COLUMNS; plain ASCII outside UTF-8 locales.
render::Style style_for(std::FILE* stream);

// False when the text could not be written.
bool write_text(std::FILE* stream, std::string_view text);
// One line on standard error.
void complain(std::string_view message);

// These throw UsageError. An empty path asks for nothing, and "-" is standard output.
void check_output_path(const std::string& path);
void write_output(const std::string& path, std::string_view text);

Report report_of(const Recording& recording);
// Writes the JSON if asked, and the text unless the JSON took standard output.
void show(const Report& report, const std::string& json_path);
int exit_status(Verdict verdict);

}  // namespace gpuwhy::cli
