#include "record/opencl_injection.h"

#include <unistd.h>

#include <vector>

#include "model/text.h"
#include "wire/opencl.h"

namespace gpuwhy::record {
namespace {

constexpr const char* kLayers = "OPENCL_LAYERS";
constexpr const char* kDrivers = "OCL_ICD_FILENAMES";

// Without the agent of an outer `gpuwhy run`, which would record each call a second time.
std::vector<std::string> users_entries(const os::Environment& environment, const char* name) {
  const std::string list = environment.get(name).value_or("");
  std::vector<std::string> entries;
  for (const std::string_view entry : text::split(list, ':')) {
    if (!entry.empty() && text::base_name(entry) != wire::kOpenClAgentName) entries.emplace_back(entry);
  }
  return entries;
}

}  // namespace

std::optional<Unseen> enable_opencl_agent(os::Environment& environment, const std::string& lib_dir) {
  const std::string agent = lib_dir + "/" + std::string(wire::kOpenClAgentName);
  if (access(agent.c_str(), R_OK) != 0) return Unseen{"OpenCL calls", agent + " is missing"};
  if (agent.find(':') != std::string::npos) {
    return Unseen{"OpenCL calls", "OpenCL can't load " + agent + ", since its path holds a colon"};
  }
  // The first layer is the one nearest the driver, so the user's own never see the calls that we add.
  std::vector<std::string> layers = users_entries(environment, kLayers);
  layers.insert(layers.begin(), agent);
  environment.set(kLayers, text::join(layers, ":"));

  // Last, since NVIDIA's loader leaves only the first entry for child processes, and they need their driver.
  std::vector<std::string> drivers = users_entries(environment, kDrivers);
  environment.set(wire::kOpenClDriversVariable, text::join(drivers, ":"));
  drivers.push_back(agent);
  environment.set(kDrivers, text::join(drivers, ":"));
  return std::nullopt;
}

}  // namespace gpuwhy::record
