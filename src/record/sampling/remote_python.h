#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "record/sampling/python_images.h"
#include "record/sampling/remote_memory.h"
#include "wire/python/origin.h"

namespace gpuwhy::record {

// What one thread's Python stack shows.
struct PythonStack {
  std::string site;  // empty when no frame is worth showing
  bool compiling = false;
  bool importing = false;
  std::string package;  // the one being imported, once its own code runs
};

// Reads the stacks of a Python process while it runs.
class RemotePython {
 public:
  struct Thread {
    int tid = 0;
    uint64_t state = 0;  // the address of its PyThreadState
  };

  RemotePython(int pid, PythonImage image) : pid_(pid), image_(std::move(image)) {}

  [[nodiscard]] const MappedFile& file() const { return image_.file; }
  // "3.12", or "unknown".
  [[nodiscard]] std::string version() const;
  // Why no stack can be read. Empty if they can, or while it is too early to say.
  [[nodiscard]] std::string obstacle() const;

  // Newest first.
  std::vector<Thread> threads();
  // Empty when the thread is not Python's, or its stack changed under every attempt to read it.
  std::optional<PythonStack> stack(int tid);

 private:
  using Frames = wire::python::Frames<RemoteMemory>;

  struct Code {
    // An address that is used again for other code rarely has all three of these the same.
    uint64_t file_object = 0;
    uint64_t name_object = 0;
    int first_line = 0;

    wire::python::Origin origin = wire::python::Origin::kMachinery;
    bool imports = false;
    bool compiles = false;
    std::string package;  // only for a module's top level
  };

  bool find_layout();
  [[nodiscard]] int thread_id(RemoteMemory& memory, uint64_t state) const;
  uint64_t state_of(RemoteMemory& memory, int tid);
  std::optional<PythonStack> read_stack(RemoteMemory& memory, uint64_t state);
  const Code& describe(const Frames& frames, uint64_t code);

  int pid_;
  PythonImage image_;
  const wire::python::Layout* layout_ = nullptr;
  int minor_ = 0;
  int failed_attempts_ = 0;
  int error_ = 0;
  std::vector<Thread> threads_;
  std::unordered_map<uint64_t, Code> codes_;
};

}  // namespace gpuwhy::record
