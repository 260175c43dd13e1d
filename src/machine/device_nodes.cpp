#include <algorithm>
#include <array>

#include "machine/collectors.h"

namespace gpuwhy::machine {
namespace {

// WSL's node stands for whichever GPUs Windows has. The rest are a Jetson's.
constexpr std::array<std::string_view, 3> kOffBusNvidiaNodes{"dxg", "nvgpu", "nvhost-gpu"};
// AMD's compute node, Arm's Mali and Qualcomm's Adreno.
constexpr std::array<std::string_view, 3> kOtherGpuNodes{"kfd", "mali0", "kgsl-3d0"};

bool is_numbered(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) && name.size() > prefix.size() &&
         name.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

}  // namespace

void collect_device_nodes(const os::FileSystem& files, Facts& facts) {
  bool may_open_a_gpu = false;
  for (const std::string& name : files.list("/dev")) {
    if (is_numbered(name, "nvidia")) {
      ++facts.nvidia_module.device_nodes;
      may_open_a_gpu = may_open_a_gpu || files.may_write("/dev/" + name);
    }
    if (std::ranges::count(kOffBusNvidiaNodes, name) > 0)
      facts.off_bus_nvidia_nodes.push_back("/dev/" + name);
    if (std::ranges::count(kOtherGpuNodes, name) > 0) facts.other_gpu_nodes.push_back("/dev/" + name);
  }
  if (facts.nvidia_module.device_nodes > 0 && !(may_open_a_gpu && files.may_write("/dev/nvidiactl"))) {
    facts.unseen.push_back({"whether the NVIDIA driver works",
                            "this user may not open its device files: see ls -l /dev/nvidia*, or ask the "
                            "cluster's scheduler for a GPU"});
  }
  for (const std::string& name : files.list("/dev/dri")) {
    if (is_numbered(name, "renderD")) facts.other_gpu_nodes.push_back("/dev/dri/" + name);
  }
}

}  // namespace gpuwhy::machine
