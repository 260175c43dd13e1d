#include "machine/collect.h"

#include "machine/collectors.h"

namespace gpuwhy::machine {

Facts collect_facts(const os::FileSystem& files, const os::Environment& environment) {
  Facts facts{.visible_devices = environment.get("CUDA_VISIBLE_DEVICES")};
  collect_system(files, environment, facts);
  collect_pci(files, facts);
  collect_device_nodes(files, facts);
  const bool names_uuids = facts.visible_devices.value_or("").find("GPU-") != std::string::npos;
  collect_nvidia_module(files, names_uuids, facts.nvidia_module);
  return facts;
}

}  // namespace gpuwhy::machine
