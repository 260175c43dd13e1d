// Each mark is recorded as a failed call, which a recording lists with its site and its number as the status.
#include <cstdint>

#include "agent/common/call_site.h"
#include "agent/common/host.h"

namespace {

namespace agent = gpuwhy::agent;
namespace wire = gpuwhy::wire;

agent::ChannelWriter* channel() {
  static agent::ChannelWriter* const writer = agent::ChannelWriter::open(wire::Backend::kOpenCl);
  return writer;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int mark(int number) {
  if (channel() == nullptr) return 0;
  channel()->append(
      {.kind = wire::Kind::kFailure, .site = agent::capture_site(*channel()), .status = number});
  return 0;
}

// Captures the caller's site many times over, and gives the mean time that one capture took.
extern "C" [[gnu::visibility("default")]] double capture_ns(int times) {
  if (channel() == nullptr) return 0;
  const uint64_t start_ns = agent::now_ns();
  for (int turn = 0; turn < times; ++turn) agent::capture_site(*channel());
  return static_cast<double>(agent::now_ns() - start_ns) / times;
}
