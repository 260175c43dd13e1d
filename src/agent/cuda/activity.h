// The device's side: CUPTI's activity records of kernels, copies and JIT compilation.
#pragma once

#include "agent/cuda/shared_state.h"

namespace gpuwhy::agent::cuda {

// Offers CUPTI buffers, and turns what it puts in them into records. Once a process.
CUptiResult start_activity(SharedState& state);
CUptiResult trace_device_work(const CuptiApi& cupti, bool on);
// Takes back the buffers whose work is done. Between windows there are soon none, and CUPTI is left alone.
void collect_activity(const CuptiApi& cupti, bool in_window);
// Once device work is no longer traced: takes back every buffer.
void finish_activity(const CuptiApi& cupti);

}  // namespace gpuwhy::agent::cuda
