#include "machine/collect.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace gpuwhy::machine {
namespace {

using Contents = std::map<std::string, std::string>;

class MadeUpFiles final : public os::FileSystem {
 public:
  explicit MadeUpFiles(Contents contents) : contents_(std::move(contents)) {}

  [[nodiscard]] os::FileStatus status(const std::string& path) const override {
    return {contents_.contains(path) ? os::FileKind::kRegular : os::FileKind::kAbsent};
  }
  [[nodiscard]] std::optional<std::string> read(const std::string& path, uint64_t offset,
                                                size_t max_bytes) const override {
    if (!contents_.contains(path)) return std::nullopt;
    return contents_.at(path).substr(offset, max_bytes);
  }
  [[nodiscard]] bool may_write(const std::string& path) const override {
    return exists(path) && contents_.at(path) != "forbidden";
  }
  [[nodiscard]] std::vector<std::string> list(const std::string& folder) const override {
    const std::string start = folder.ends_with('/') ? folder : folder + "/";
    std::set<std::string> names;
    for (const auto& [path, text] : contents_) {
      if (path.starts_with(start))
        names.insert(path.substr(start.size(), path.find('/', start.size()) - start.size()));
    }
    return {names.begin(), names.end()};
  }
  [[nodiscard]] std::string resolve(const std::string& path) const override { return path; }

 private:
  Contents contents_;
};

Facts facts_of(Contents contents) {
  return collect_facts(MadeUpFiles(std::move(contents)), os::Environment());
}

TEST(Facts, OfAnH200) {
  const std::string card = "/sys/bus/pci/devices/0000:00:06.0/";
  const Facts facts =
      facts_of({{card + "class", "0x030200\n"},
                {card + "vendor", "0x10de\n"},
                {card + "device", "0x2335\n"},
                {card + "max_link_speed", "32.0 GT/s PCIe\n"},
                {card + "max_link_width", "16\n"},
                {"/dev/nvidia0", ""},
                {"/dev/nvidiactl", ""},
                {"/dev/nvidia-uvm", ""},
                {"/etc/os-release", "ID=ubuntu\nID_LIKE=\"debian\"\n"},
                {"/proc/driver/nvidia/gpus/0000:00:06.0/information", ""},
                {"/proc/driver/nvidia/version",
                 "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.178.04  Release Build\n"}});
  EXPECT_EQ(facts.nvidia_gpu_count(), 1);
  EXPECT_EQ(facts.cards.at(0).id, "10de:2335");
  EXPECT_EQ(facts.nvidia_module.version, "580.178.04");
  EXPECT_NEAR(facts.link_bytes_per_s, 53e9, 1e9);
  EXPECT_EQ(facts.distributions, (std::vector<std::string>{"ubuntu", "debian"}));
}

TEST(Facts, AContainerHasOnlyTheGpusThatItWasGiven) {
  const Facts facts = facts_of({{"/.dockerenv", ""},
                                {"/dev/nvidia5", ""},
                                {"/proc/driver/nvidia/gpus/a/information", ""},
                                {"/proc/driver/nvidia/gpus/b/information", ""}});
  EXPECT_EQ(facts.nvidia_gpu_count(), 1);
}

TEST(Facts, ASandboxShowsItsGpuOnlyInDev) {
  const Facts facts = facts_of({{"/dev/nvidia0", ""}});
  EXPECT_FALSE(facts.pci_visible);
  EXPECT_TRUE(facts.has_nvidia_gpu());
}

TEST(Facts, OneGpuThatThisUserMayOpenIsEnough) {
  EXPECT_EQ(facts_of({{"/dev/nvidiactl", ""}, {"/dev/nvidia0", "forbidden"}}).unseen.size(), 1);
  EXPECT_EQ(facts_of({{"/dev/nvidiactl", "forbidden"}, {"/dev/nvidia0", ""}}).unseen.size(), 1);
  EXPECT_TRUE(
      facts_of({{"/dev/nvidiactl", ""}, {"/dev/nvidia0", "forbidden"}, {"/dev/nvidia1", ""}}).unseen.empty());
}

TEST(Facts, AServersScreenIsNoGpu) {
  const std::string card = "/sys/bus/pci/devices/0000:03:00.0/";
  EXPECT_FALSE(
      facts_of({{card + "class", "0x030000\n"}, {card + "vendor", "0x1a03\n"}, {"/dev/dri/renderD128", ""}})
          .has_gpu());
}

}  // namespace
}  // namespace gpuwhy::machine
