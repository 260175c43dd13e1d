#pragma once

#include <span>

#include "model/location.h"
#include "record/sites/native_frame.h"

namespace gpuwhy::record {

// The innermost frame that the user wrote. The agent has already left out foreign shared libraries; this
// sees through what is built into the user's own modules: headers, static libraries and nvcc's stubs.
Location user_frame(std::span<const NativeFrame> stack);

}  // namespace gpuwhy::record
