// What is known about the machine, as this user.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/finding.h"

namespace gpuwhy {

enum class GpuVendor : uint8_t { kNvidia, kAmd, kIntel, kOther };

// A display controller or an accelerator on the PCI bus.
struct PciCard {
  std::string address;  // "0000:3b:00.0"
  std::string id;       // vendor and device, as lspci shows them: "10de:2335"
  GpuVendor vendor = GpuVendor::kOther;
  std::string driver;  // the kernel driver that is bound to it, if any
};

// The kernel's side of NVIDIA's driver.
struct NvidiaModule {
  bool loaded = false;
  std::string version;
  uint32_t gpus = 0;          // that it drives
  uint32_t device_nodes = 0;  // /dev/nvidia0 and so on
  // Read only when CUDA_VISIBLE_DEVICES holds one, since asking wakes a sleeping card. Empty when unknown.
  std::vector<std::string> uuids;
};

struct Facts {
  std::string host_name;
  std::vector<std::string> distributions;  // this one, then those that it is like: "ubuntu", "debian"
  bool container = false;
  bool wsl = false;

  bool pci_visible = false;  // sandboxes hide the bus
  std::vector<PciCard> cards;
  // Device nodes of GPUs that need not be on the bus: WSL's, a Jetson's, a phone chip's.
  std::vector<std::string> off_bus_nvidia_nodes;
  std::vector<std::string> other_gpu_nodes;
  NvidiaModule nvidia_module;
  // The pinned-memory rate that the NVIDIA cards' PCIe link allows in practice. Zero when unknown.
  double link_bytes_per_s = 0;

  std::optional<std::string> visible_devices;  // CUDA_VISIBLE_DEVICES, as gpuwhy itself was given it
  std::vector<Unseen> unseen;

  // The most GPUs that CUDA could number here. Zero when there is none, or when they can't be counted.
  [[nodiscard]] uint32_t nvidia_gpu_count() const;
  [[nodiscard]] bool has_nvidia_gpu() const;
  // Of any vendor. A server's management chip or a virtual machine's screen is not one.
  [[nodiscard]] bool has_gpu() const;
};

}  // namespace gpuwhy
