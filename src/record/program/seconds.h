#pragma once

#include <algorithm>
#include <cstdint>

#include "wire/record.h"

namespace gpuwhy::record {

inline double seconds_between(uint64_t start_ns, uint64_t end_ns) {
  return static_cast<double>(std::max(start_ns, end_ns) - start_ns) * 1e-9;
}

inline double seconds_of(const wire::Record& record) {
  return seconds_between(record.start_ns, record.end_ns);
}

}  // namespace gpuwhy::record
