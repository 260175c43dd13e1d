#include "model/facts.h"

#include <algorithm>

namespace gpuwhy {

uint32_t Facts::nvidia_gpu_count() const {
  // A container sees every card on the bus, but has nodes only for those that it was given.
  const uint32_t driven = nvidia_module.gpus;
  const uint32_t nodes = nvidia_module.device_nodes;
  if (driven > 0 && nodes > 0 && container) return std::min(driven, nodes);
  if (driven > 0) return driven;
  if (nodes > 0) return nodes;
  return static_cast<uint32_t>(std::ranges::count(cards, GpuVendor::kNvidia, &PciCard::vendor));
}

bool Facts::has_nvidia_gpu() const { return nvidia_gpu_count() > 0 || !off_bus_nvidia_nodes.empty(); }

bool Facts::has_gpu() const {
  // Where the bus shows a display controller, a render node is that controller's.
  if (cards.empty() && !other_gpu_nodes.empty()) return true;
  return has_nvidia_gpu() ||
         std::ranges::any_of(cards, [](const PciCard& card) { return card.vendor != GpuVendor::kOther; });
}

}  // namespace gpuwhy
