#include "agent/common/sites/python_sites.h"

#include <dlfcn.h>
#include <unistd.h>

#include <bit>
#include <climits>
#include <utility>

#include "wire/python/version.h"
#include "wire/site.h"

namespace gpuwhy::agent {
namespace {

namespace python = wire::python;

constexpr size_t kMaxCachedBytes = 1U << 20U;
constexpr size_t kEntryOverheadBytes = 64;

struct Interpreter {
  const python::Layout* layout = nullptr;
  python::Address code_type = 0;
  // Both may be called without the GIL.
  int (*is_initialized)() = nullptr;
  void* (*this_thread)() = nullptr;
};

Interpreter find_interpreter() noexcept {
  const auto symbol = [](const char* name) {
    return std::bit_cast<python::Address>(dlsym(RTLD_DEFAULT, name));
  };
  OwnMemory memory;
  Interpreter found{.layout = python::find_layout(memory, symbol),
                    .code_type = symbol("PyCode_Type"),
                    .is_initialized = std::bit_cast<int (*)()>(symbol("Py_IsInitialized")),
                    .this_thread = std::bit_cast<void* (*)()>(symbol("PyGILState_GetThisThreadState"))};
  if (found.is_initialized == nullptr || found.this_thread == nullptr) found.layout = nullptr;
  // The program's next dlerror() must not report our failed look-ups.
  dlerror();
  return found;
}

// Found as the agent loads. Later, inside a driver's call, taking the loader's lock could deadlock.
const Interpreter kInterpreter = find_interpreter();

std::string absolute(const std::string& file) {
  if (!python::is_relative(file)) return file;
  std::string folder(PATH_MAX, '\0');
  if (getcwd(folder.data(), folder.size()) == nullptr) return file;
  folder.resize(folder.find('\0'));
  return folder + "/" + file;
}

}  // namespace

bool has_python() { return kInterpreter.code_type != 0; }

wire::StringId PythonSites::capture() {
  // As it shuts down, Python frees the frames of daemon threads that are still inside native calls.
  if (kInterpreter.layout == nullptr || kInterpreter.is_initialized() == 0) return 0;
  const auto thread = std::bit_cast<python::Address>(kInterpreter.this_thread());
  if (thread == 0) return 0;
  OwnMemory memory;
  const Frames frames(memory, *kInterpreter.layout, kInterpreter.code_type);
  python::Blame blame;
  frames.walk(frames.innermost(thread), [&](const python::Frame& frame) {
    blame.offer(frame, origin(frames, frames.file_object(frame.code)), frames.first_line(frame.code));
    return !blame.settled();
  });
  return blame.found() ? site(frames, blame.frame()) : 0;
}

python::Origin PythonSites::origin(const Frames& frames, python::Address file_object) {
  const python::Text name = frames.text(file_object);
  // Two neighbouring entries, so that a pair of files on one stack can't keep evicting each other.
  const size_t index = ((file_object * 0x9E37'79B9'7F4A'7C15U) >> 32U) % files_.size();
  File& newer = files_.at(index);
  File& older = files_.at(index ^ 1U);
  if (newer.name == name.bytes) return newer.origin;
  if (older.name == name.bytes) return older.origin;
  older = std::exchange(newer, {.name = std::string(name.bytes), .origin = python::origin_of(to_utf8(name))});
  return newer.origin;
}

wire::StringId PythonSites::site(const Frames& frames, const python::Frame& frame) {
  if (cached_bytes_ > kMaxCachedBytes) {
    codes_.clear();
    cached_bytes_ = 0;
  }
  const python::Text file = frames.text(frames.file_object(frame.code));
  const python::Text name = frames.text(frames.name_object(frame.code));
  const std::string_view table = frames.line_table(frame.code);
  const int first_line = frames.first_line(frame.code);
  Code& code = codes_[frame.code];
  if (code.first_line != first_line || code.name != name.bytes || code.file != file.bytes ||
      code.line_table != table) {
    code = {.file = std::string(file.bytes),
            .name = std::string(name.bytes),
            .line_table = std::string(table),
            .first_line = first_line};
    cached_bytes_ += sizeof(Code) + file.bytes.size() + name.bytes.size() + table.size();
  }
  const auto [entry, is_new] = code.sites.try_emplace(frames.offset(frame));
  if (is_new) {
    entry->second =
        channel_.intern(wire::python_site(absolute(to_utf8(file)), to_utf8(name), frames.line(frame)));
    cached_bytes_ += kEntryOverheadBytes;
  }
  return entry->second;
}

}  // namespace gpuwhy::agent
