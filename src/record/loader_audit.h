#pragma once

#include <optional>
#include <string>

#include "model/finding.h"
#include "os/environment.h"

namespace gpuwhy::record {

// Adds our module to LD_AUDIT, after the user's own. Where that could change how the program runs, it leaves
// the environment alone and says why.
std::optional<Unseen> enable_loader_audit(os::Environment& environment, const std::string& lib_dir,
                                          const std::string& program_path);

// Whether this version of glibc, such as "2.36", can be audited without slowing or crashing the program.
bool glibc_audits_safely(const std::string& version);

// The entry under `unseen` for a run whose loader was not watched, or not throughout.
Unseen loads_unseen(std::string why);

}  // namespace gpuwhy::record
