#include <algorithm>
#include <cstdlib>

#include "machine/collectors.h"
#include "model/text.h"

namespace gpuwhy::machine {
namespace {

constexpr std::string_view kBus = "/sys/bus/pci/devices/";
// What packet headers and flow control leave of a link. An H200 on gen5 x16, 64 GB/s raw, copies at 53 GB/s.
constexpr double kUsableShare = 0.82;

// "10de" from a file that holds "0x10de\n".
std::string hex_digits(const std::string& contents) {
  const std::string_view number = text::trim(contents);
  return std::string(number.starts_with("0x") ? number.substr(2) : number);
}

GpuVendor vendor_of(std::string_view id) {
  if (id == "10de") return GpuVendor::kNvidia;
  if (id == "1002") return GpuVendor::kAmd;
  return id == "8086" ? GpuVendor::kIntel : GpuVendor::kOther;
}

bool is_card(std::string_view pci_class, GpuVendor vendor) {
  // AMD's Instinct cards are "processing accelerators". So are others' NPUs, which are no GPUs.
  return pci_class.starts_with("03") || (pci_class.starts_with("12") && vendor == GpuVendor::kAmd);
}

// The slowest link from the card up to the root port sets the rate. Maximums are read, since an idle card
// slows its link down.
double link_bytes_per_s(const os::FileSystem& files, const std::string& card) {
  double gigatransfers = 0;
  double lanes = 0;
  for (std::string port = files.resolve(card); !port.empty(); port.erase(port.rfind('/'))) {
    const double port_gigatransfers = std::strtod(files.text(port + "/max_link_speed").c_str(), nullptr);
    const double port_lanes = std::strtod(files.text(port + "/max_link_width").c_str(), nullptr);
    // A link that can't be read says "Unknown" and 255.
    if (port_gigatransfers <= 0 || port_lanes <= 0 || port_lanes > 32) break;
    gigatransfers = gigatransfers > 0 ? std::min(gigatransfers, port_gigatransfers) : port_gigatransfers;
    lanes = lanes > 0 ? std::min(lanes, port_lanes) : port_lanes;
  }
  const double bits_per_byte = gigatransfers < 8 ? 10 : 8;  // gen1 and gen2 use 8b/10b coding
  return kUsableShare * gigatransfers * 1e9 * lanes / bits_per_byte;
}

}  // namespace

void collect_pci(const os::FileSystem& files, Facts& facts) {
  for (const std::string& address : files.list(std::string(kBus))) {
    const std::string folder = std::string(kBus) + address;
    const std::string pci_class = hex_digits(files.text(folder + "/class"));
    facts.pci_visible |= !pci_class.empty();
    if (!pci_class.starts_with("03") && !pci_class.starts_with("12")) continue;
    const std::string vendor_id = hex_digits(files.text(folder + "/vendor"));
    PciCard card{.address = address,
                 .id = vendor_id + ":" + hex_digits(files.text(folder + "/device")),
                 .vendor = vendor_of(vendor_id)};
    if (!is_card(pci_class, card.vendor)) continue;
    if (const std::string link = folder + "/driver"; files.status(link).kind != os::FileKind::kAbsent) {
      card.driver = text::base_name(files.resolve(link));
    }
    // Of unequal cards the slowest counts, so that no copy is blamed for missing a rate it could not reach.
    const double rate = card.vendor == GpuVendor::kNvidia ? link_bytes_per_s(files, folder) : 0;
    if (rate > 0 && (facts.link_bytes_per_s == 0 || rate < facts.link_bytes_per_s)) {
      facts.link_bytes_per_s = rate;
    }
    facts.cards.push_back(std::move(card));
  }
}

}  // namespace gpuwhy::machine
