// A site is the string that says where a call came from. Its fields are separated by NUL, which no path
// holds.
//
//   Python:  "P" 0 file 0 function 0 line
//   native:  "N" (0 module 0 address)...   innermost first; return addresses in hex, as the ELF file has them
#pragma once

namespace gpuwhy::wire {

inline constexpr char kPythonSite = 'P';
inline constexpr char kNativeSite = 'N';
inline constexpr char kSiteSeparator = '\0';

}  // namespace gpuwhy::wire
