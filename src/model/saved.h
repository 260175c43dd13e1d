// Reports and recordings as files. Whatever a release saved must open in every later one, so keys are only
// ever added; a change of meaning needs a new version and a migration here.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "model/report.h"
#include "model/run.h"

namespace gpuwhy {

inline constexpr int kReportSchema = 1;
inline constexpr int kRecordingFormat = 1;
inline constexpr size_t kMostSavedBytes = 64U << 20U;

std::string to_json_text(const Report& report);
std::string to_json_text(const Recording& recording);

// Its message says what is wrong with the file.
struct UnreadableError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws UnreadableError.
std::variant<Report, Recording> parse_saved(std::string_view bytes);

}  // namespace gpuwhy
