// What rules about cost share.
#pragma once

#include <string>
#include <string_view>

#include "model/run.h"

namespace gpuwhy::rules {

inline constexpr double kLeastSeconds = 0.2;
inline constexpr double kLeastShare = 0.05;

// Whether a recoverable cost is worth a warning, given the length of the phase that it occurs in.
bool worth_flagging(double seconds, double phase_s, double least_share = kLeastShare);

// The same for a cost that is paid in every step, whose phase is the device's work less its warm-up,
// and less the time when other programs held the CPU.
bool worth_flagging_in_loop(double seconds, const Timeline& timeline, double least_share);

inline bool crosses_the_link(const CopyTotals& row) {
  return row.direction == CopyDirection::kUpload || row.direction == CopyDirection::kDownload;
}

// The cause's fix in the terms of the framework, or else the API, that this trace's process used.
std::string fix_in_dialect(std::string_view id, const Run& run, const Trace& trace);

// "GPU", or "device" where OpenCL ran on something else.
std::string_view device_word(const Trace& trace);

// "40,000", or "about 40,000" where it is an estimate from sampled windows.
std::string estimated_count(double count, const Timeline& timeline);

}  // namespace gpuwhy::rules
