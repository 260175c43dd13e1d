// Facts about the machine. Every run collects them, so this takes milliseconds, opens no device and loads
// no vendor's library.
#pragma once

#include "model/facts.h"
#include "os/environment.h"
#include "os/file_system.h"

namespace gpuwhy::machine {

Facts collect_facts(const os::FileSystem& files = os::real_file_system(),
                    const os::Environment& environment = os::Environment::current());

}  // namespace gpuwhy::machine
