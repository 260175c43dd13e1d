// A site is the string that says where a call came from. Its fields are separated by NUL, which no path
// holds.
//
//   Python:  "P" 0 file 0 function 0 line
//   native:  "N" (0 module 0 address)...
//
// Native frames come innermost first, with return addresses in hex, as the ELF file has them. An empty module
// is the same as the one before it.
#pragma once

#include <string>
#include <string_view>

namespace gpuwhy::wire {

inline constexpr char kPythonSite = 'P';
inline constexpr char kNativeSite = 'N';
inline constexpr char kSiteSeparator = '\0';

inline void append_site_field(std::string& site, std::string_view field) {
  site += kSiteSeparator;
  site += field;
}

inline std::string python_site(std::string_view file, std::string_view function, int line) {
  std::string site(1, kPythonSite);
  append_site_field(site, file);
  append_site_field(site, function);
  append_site_field(site, std::to_string(line));
  return site;
}

}  // namespace gpuwhy::wire
