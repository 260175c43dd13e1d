#pragma once

#include <array>
#include <string>
#include <unordered_map>

#include "agent/common/channel_writer.h"
#include "wire/python/origin.h"

namespace gpuwhy::agent {

struct OwnMemory {
  static std::string_view view(wire::python::Address address, size_t size) {
    return {reinterpret_cast<const char*>(address), size};  // NOLINT(*-reinterpret-cast, *-int-to-ptr)
  }
};

// Whether this process holds a Python interpreter, of any version.
bool has_python();

// Finds the user's Python line on one thread. Python frees code objects and reuses their addresses, so an
// address only picks a cache entry: what makes it a hit is that the contents are still the same.
class PythonSites {
 public:
  explicit PythonSites(ChannelWriter& channel) : channel_(channel) {}

  // Zero when the calling thread has no frame worth showing.
  wire::StringId capture();

 private:
  using Frames = wire::python::Frames<OwnMemory>;

  struct File {
    std::string name;
    wire::python::Origin origin = wire::python::Origin::kMachinery;
  };
  struct Code {
    std::string file;
    std::string name;
    std::string line_table;
    int first_line = 0;
    std::unordered_map<int64_t, wire::StringId> sites;  // by bytecode offset
  };

  wire::python::Origin origin(const Frames& frames, wire::python::Address file_object);
  wire::StringId site(const Frames& frames, const wire::python::Frame& frame);

  ChannelWriter& channel_;
  std::array<File, 256> files_;
  std::unordered_map<wire::python::Address, Code> codes_;
  size_t cached_bytes_ = 0;
};

}  // namespace gpuwhy::agent
