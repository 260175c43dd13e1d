#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "model/location.h"
#include "record/sites/source_lines.h"

namespace gpuwhy::record {

class NativeModule;

// Turns sites (wire/site.h) into places in the user's program. One serves a whole run, on one thread.
class SiteResolver {
 public:
  SiteResolver();
  SiteResolver(const SiteResolver&) = delete;
  SiteResolver& operator=(const SiteResolver&) = delete;
  ~SiteResolver();

  // An empty or malformed site gives an unknown Location. All its text is valid UTF-8.
  Location resolve(std::string_view site);
  // Resolves a site ahead of need, if little time has gone into that so far. By the end of a long run the
  // user may have edited the source or rebuilt the program, and is waiting for the report.
  void prepare(std::string_view site);

 private:
  Location locate(std::string_view site);
  NativeModule& module(std::string_view path);

  std::map<std::string, Location, std::less<>> resolved_;
  size_t resolved_bytes_ = 0;
  std::map<std::string, std::unique_ptr<NativeModule>, std::less<>> modules_;
  SourceLines sources_;
  uint64_t made_ns_;
  uint64_t preparing_ns_ = 0;
};

}  // namespace gpuwhy::record
