// What the hooks for copies and for maps share.
#pragma once

#include "agent/opencl/enqueue.h"

namespace gpuwhy::agent::opencl {

struct Copy {
  wire::Direction direction{};
  const void* from = nullptr;  // a host address or a cl_mem
  const void* to = nullptr;
  uint64_t bytes = 0;
  bool is_plain = false;  // the host's side is one range that the host may read
};

// `describe()` gives the Copy. It runs only after the driver has accepted the arguments.
template <typename Submit, typename Describe>
cl_int enqueue_copy(const Enqueue& request, const Submit& submit, const Describe& describe) {
  return enqueue(request, submit, [&](Agent&, Traced& traced) {
    const Copy copy = describe();
    traced.call.kind = wire::Kind::kCopyCall;
    traced.call.size = copy.bytes;
    traced.call.handle = reinterpret_cast<uint64_t>(copy.from);
    traced.call.value = reinterpret_cast<uint64_t>(copy.to);
    traced.work = {
        .kind = wire::Kind::kCopy, .detail = static_cast<uint8_t>(copy.direction), .size = copy.bytes};
    if (copy.is_plain) traced.host = copy.direction == wire::Direction::kUpload ? copy.from : copy.to;
  });
}

inline uint64_t volume(const size_t* region) { return region[0] * region[1] * region[2]; }

inline uint64_t image_bytes(const Api& next, cl_mem image, const size_t* region) {
  return query<size_t>(next.clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) * volume(region);
}

}  // namespace gpuwhy::agent::opencl
