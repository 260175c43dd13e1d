#include "machine/collectors.h"
#include "model/text.h"

namespace gpuwhy::machine {
namespace {

constexpr std::string_view kGpusFolder = "/proc/driver/nvidia/gpus/";

// The words around the version differ between the open module and the closed one.
std::string version_in(std::string_view banner) {
  for (const std::string_view word : text::split(banner.substr(0, banner.find('\n')), ' ')) {
    const bool numeric = word.find_first_not_of("0123456789.") == std::string_view::npos;
    if (numeric && word.find('.') != std::string_view::npos) return std::string(word);
  }
  return {};
}

// Empty for a card that was never started, whose UUID reads as question marks.
std::string uuid_in(std::string_view information) {
  constexpr std::string_view kLabel = "GPU UUID:";
  for (const std::string_view line : text::split(information, '\n')) {
    if (line.starts_with(kLabel) && line.find('?') == std::string_view::npos) {
      return std::string(text::trim(line.substr(kLabel.size())));
    }
  }
  return {};
}

std::vector<std::string> all_uuids(const os::FileSystem& files, const std::vector<std::string>& addresses) {
  std::vector<std::string> uuids;
  for (const std::string& address : addresses) {
    uuids.push_back(uuid_in(files.text(std::string(kGpusFolder) + address + "/information")));
    if (uuids.back().empty()) return {};
  }
  return uuids;
}

}  // namespace

void collect_nvidia_module(const os::FileSystem& files, bool with_uuids, NvidiaModule& module) {
  const std::string banner = files.text("/proc/driver/nvidia/version");
  const std::vector<std::string> addresses = files.list(std::string(kGpusFolder));
  module.loaded = !banner.empty() || files.exists("/sys/module/nvidia");
  module.version = version_in(banner);
  module.gpus = static_cast<uint32_t>(addresses.size());
  if (with_uuids) module.uuids = all_uuids(files, addresses);
}

}  // namespace gpuwhy::machine
