// The driver loads this library because CUDA_INJECTION64_PATH names it, in every process that starts CUDA.
#include <dlfcn.h>
#include <pthread.h>

#include <cstdlib>

#include "agent/common/host.h"
#include "agent/cuda/tracer.h"

namespace {

gpuwhy::agent::cuda::Tracer* tracer = nullptr;

void start() {
  gpuwhy::agent::ChannelWriter* channel = gpuwhy::agent::ChannelWriter::open(gpuwhy::wire::Backend::kCuda);
  if (channel == nullptr) return;
  tracer = new gpuwhy::agent::cuda::Tracer(*channel);
  pthread_atfork(nullptr, nullptr, [] { tracer->note_fork(); });
  tracer->start([] { tracer->step_aside(); });
  // Registered after CUPTI was loaded, so that it runs before CUPTI's own clean-up.
  std::ignore = std::atexit([] { tracer->finish(); });
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the driver looks for this name
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  static std::atomic_flag started;
  if (started.test_and_set()) return 1;
  const gpuwhy::agent::KeepErrno keep_errno;
  try {
    start();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the program goes on untraced
  }
  // Our search for CUPTI must not leave an error for the program's next dlerror().
  dlerror();
  return 1;
}
