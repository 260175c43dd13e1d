// One function for each link of the chain from the card to the program. Each fills its own part of Facts.
#pragma once

#include "model/facts.h"
#include "os/environment.h"
#include "os/file_system.h"

namespace gpuwhy::machine {

void collect_system(const os::FileSystem& files, const os::Environment& environment, Facts& facts);
void collect_pci(const os::FileSystem& files, Facts& facts);
void collect_device_nodes(const os::FileSystem& files, Facts& facts);
void collect_nvidia_module(const os::FileSystem& files, bool with_uuids, NvidiaModule& module);

}  // namespace gpuwhy::machine
