#include <algorithm>
#include <array>

#include "machine/collectors.h"
#include "model/text.h"

namespace gpuwhy::machine {
namespace {

// Left by Docker, Podman and Apptainer; set by systemd-nspawn, Kubernetes and Enroot.
constexpr std::array kContainerFiles{"/.dockerenv", "/run/.containerenv", "/.singularity.d"};
constexpr std::array kContainerVariables{"container", "KUBERNETES_SERVICE_HOST", "ENROOT_PID"};

std::vector<std::string> distributions(const std::string& os_release) {
  std::vector<std::string> names;
  for (const std::string_view key : {"ID=", "ID_LIKE="}) {
    for (const std::string_view line : text::split(os_release, '\n')) {
      if (!line.starts_with(key)) continue;
      std::string value(line.substr(key.size()));
      std::erase_if(value, [](char letter) { return letter == '"' || letter == '\''; });
      for (const std::string_view name : text::split(text::trim(value), ' ')) {
        if (!name.empty()) names.emplace_back(name);
      }
    }
  }
  return names;
}

}  // namespace

void collect_system(const os::FileSystem& files, const os::Environment& environment, Facts& facts) {
  facts.host_name = text::trim(files.text("/proc/sys/kernel/hostname"));
  facts.distributions = distributions(files.text("/etc/os-release"));
  // "Microsoft" in WSL 1, and "microsoft" in WSL 2.
  facts.wsl = files.text("/proc/sys/kernel/osrelease").find("icrosoft") != std::string::npos;
  facts.container =
      std::ranges::any_of(kContainerFiles, [&](const char* path) { return files.exists(path); }) ||
      std::ranges::any_of(kContainerVariables, [&](auto name) { return environment.get(name).has_value(); });
}

}  // namespace gpuwhy::machine
