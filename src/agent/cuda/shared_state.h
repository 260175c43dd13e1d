#pragma once

#include <atomic>

#include "agent/common/channel_writer.h"
#include "agent/cuda/call_gate.h"
#include "agent/cuda/cupti_api.h"
#include "agent/cuda/driver_api.h"

namespace gpuwhy::agent::cuda {

// What CUPTI's callbacks share with the tracer. It is never destroyed: callbacks come until the process is
// gone.
struct SharedState {
  ChannelWriter& channel;
  DriverApi driver;
  CuptiApi cupti;
  CallGate gate;
  std::atomic<bool> in_window = false;
  std::atomic<uint64_t> opened_ns = 0;
  std::atomic<int> captures = 0;     // of graphs, now under way
  std::atomic<bool> forked = false;  // this is a child, and the channel is its parent's
  std::atomic<uint64_t> traced_calls = 0;
  std::atomic<uint64_t> graph_nodes = 0;
};

}  // namespace gpuwhy::agent::cuda
