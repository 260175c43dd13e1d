// What is known about the machine, as this user.
#pragma once

#include <string>
#include <vector>

#include "model/finding.h"

namespace gpuwhy {

struct Facts {
  std::string host_name;
  // The pinned-memory rate that the NVIDIA cards' PCIe link allows in practice. Zero when unknown.
  double link_bytes_per_s = 0;
  std::vector<Unseen> unseen;
};

}  // namespace gpuwhy
