#pragma once

#include <map>
#include <string>

#include "model/process.h"
#include "record/sampling/context.h"

namespace gpuwhy::record {

// Adds up where one process's time went.
class TimeAccount {
 public:
  void add_computing(PlaceId place, uint64_t span_ns);
  // `package` is empty while Python is still finding or loading it.
  void add_importing(PlaceId place, const std::string& package, uint64_t span_ns);

  // Fills compute_s, hot_lines and imports.
  void summarise(const Places& places, Process& process) const;

 private:
  uint64_t compute_ns_ = 0;
  std::map<PlaceId, uint64_t> line_ns_;
  std::map<std::pair<PlaceId, std::string>, uint64_t> import_ns_;
};

}  // namespace gpuwhy::record
