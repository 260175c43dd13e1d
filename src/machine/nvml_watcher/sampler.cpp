#include "machine/nvml_watcher/sampler.h"

#include <dlfcn.h>

#include <algorithm>
#include <chrono>

namespace gpuwhy::machine {
namespace {

constexpr unsigned kMostProcesses = 1024;
// A GPU's load is an average over as much as the last second, which may hold an earlier process's work.
constexpr std::chrono::seconds kLoadMemory{1};

// NVML stamps its samples with the time of day.
unsigned long long time_of_day_us() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return static_cast<unsigned long long>(std::chrono::duration_cast<std::chrono::microseconds>(now).count());
}

template <typename Function, typename... Arguments>
nvmlReturn_t call(Function function, Arguments... arguments) {
  return function ? function(arguments...) : NVML_ERROR_FUNCTION_NOT_FOUND;
}

}  // namespace

template <typename Function>
Function NvmlSampler::find(const char* name) const {
  return library_ ? reinterpret_cast<Function>(dlsym(library_, name)) : nullptr;
}

NvmlSampler::NvmlSampler() : library_(dlopen("libnvidia-ml.so.1", RTLD_NOW)), started_us_(time_of_day_us()) {
  unsigned count = 0;
  if (call(find<decltype(&nvmlInit_v2)>("nvmlInit_v2")) != NVML_SUCCESS ||
      call(find<decltype(&nvmlDeviceGetCount_v2)>("nvmlDeviceGetCount_v2"), &count) != NVML_SUCCESS) {
    return;
  }
  const auto get_handle = find<decltype(&nvmlDeviceGetHandleByIndex_v2)>("nvmlDeviceGetHandleByIndex_v2");
  for (unsigned index = 0; index < count; ++index) {
    if (Gpu gpu; call(get_handle, index, &gpu.handle) == NVML_SUCCESS) gpus_.push_back(gpu);
  }
  answer_.all_unused = gpus_.size() == count;
}

void NvmlSampler::sample() {
  for (Gpu& gpu : gpus_) sample_whole(gpu, /*attribute=*/!sample_each_process(gpu));
}

std::optional<std::vector<int>> NvmlSampler::users(const Gpu& gpu, const char* list_name) const {
  std::vector<nvmlProcessInfo_t> processes(kMostProcesses);
  unsigned count = kMostProcesses;
  if (call(find<ListProcesses>(list_name), gpu.handle, &count, processes.data()) != NVML_SUCCESS) {
    return std::nullopt;
  }
  std::vector<int> pids(std::min(count, kMostProcesses));
  for (size_t index = 0; index < pids.size(); ++index) pids[index] = static_cast<int>(processes[index].pid);
  return pids;
}

// False where the driver keeps no figures for each process.
bool NvmlSampler::sample_each_process(const Gpu& gpu) {
  std::vector<nvmlProcessUtilizationSample_t> samples(kMostProcesses);
  unsigned count = kMostProcesses;
  const nvmlReturn_t status =
      call(find<decltype(&nvmlDeviceGetProcessUtilization)>("nvmlDeviceGetProcessUtilization"), gpu.handle,
           samples.data(), &count, started_us_);
  if (status != NVML_SUCCESS) return status == NVML_ERROR_NOT_FOUND;  // no samples yet
  samples.resize(std::min(count, kMostProcesses));
  for (const nvmlProcessUtilizationSample_t& sample : samples) {
    if (sample.smUtil > 0) mark_computed(static_cast<int>(sample.pid));
  }
  return true;
}

// Holding a context is not computing, and a shared GPU's load may be anyone's.
void NvmlSampler::sample_whole(Gpu& gpu, bool attribute) {
  nvmlUtilization_t load{};
  const auto get_load = find<decltype(&nvmlDeviceGetUtilizationRates)>("nvmlDeviceGetUtilizationRates");
  const bool load_known = call(get_load, gpu.handle, &load) == NVML_SUCCESS;
  const auto computing = users(gpu, "nvmlDeviceGetComputeRunningProcesses_v3");
  if (!load_known || load.gpu > 0 || !computing || !computing->empty()) answer_.all_unused = false;
  if (!attribute) return;

  const auto drawing = users(gpu, "nvmlDeviceGetGraphicsRunningProcesses_v3");
  const int sole_user =
      computing && computing->size() == 1 && drawing && drawing->empty() ? computing->front() : 0;
  const auto now = std::chrono::steady_clock::now();
  if (sole_user != gpu.sole_user) gpu.sole_since = now;
  gpu.sole_user = sole_user;
  if (load_known && load.gpu > 0 && now - gpu.sole_since > kLoadMemory) mark_computed(sole_user);
}

void NvmlSampler::mark_computed(int pid) {
  answer_.all_unused = false;
  if (pid <= 0 || std::ranges::count(answer_.computed, pid) > 0) return;
  answer_.computed[marked_++ % answer_.computed.size()] = pid;
}

}  // namespace gpuwhy::machine
