#include "record/sampling/remote_python.h"

#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <system_error>

#include "model/text.h"
#include "record/sampling/proc.h"
#include "record/sampling/python_roles.h"
#include "wire/python/version.h"
#include "wire/site.h"

namespace gpuwhy::record {
namespace {

namespace python = wire::python;
using python::Address;
using python::read;

// The first attempts may come while the loader is still mapping the interpreter.
constexpr int kAttemptsBeforeGivingUp = 5;
constexpr int kAttemptsAtStack = 3;
constexpr size_t kMaxThreads = 256;
constexpr size_t kMaxCodes = 2048;

// Where the C library keeps the kernel's id in a pthread_t's structure. The program's library is taken to
// agree with ours, which it does across versions of glibc.
uint64_t find_tid_offset() {
  constexpr uint64_t kSearchedBytes = 1024;
  RemoteMemory own(getpid());
  const auto tid = static_cast<int32_t>(syscall(SYS_gettid));
  for (uint64_t offset = 0; offset < kSearchedBytes; offset += sizeof(tid)) {
    if (read<int32_t>(own, pthread_self() + offset) == tid) return offset;
  }
  return 0;
}

}  // namespace

std::string RemotePython::version() const {
  if (minor_ != 0) return text::format("3.{}", minor_);
  const std::string_view name = text::base_name(image_.file.path);
  const std::string_view digits = name.substr(std::min(name.size(), name.find_first_of("23")));
  const size_t end = digits.find_first_not_of("0123456789", 2);
  return digits.size() > 2 && digits[1] == '.' ? std::string(digits.substr(0, end)) : "unknown";
}

std::string RemotePython::obstacle() const {
  if (layout_ != nullptr || failed_attempts_ < kAttemptsBeforeGivingUp) return "";
  if (error_ != 0)
    return "this system does not let gpuwhy read the program's memory: " +
           std::generic_category().message(error_);
  return text::format(
      "gpuwhy reads the stacks of Python 3.{} to 3.{}, and does not know this build (version {})",
      python::kLayouts.front().minor, python::kLayouts.back().minor, version());
}

bool RemotePython::find_layout() {
  if (layout_ != nullptr) return true;
  if (failed_attempts_ == kAttemptsBeforeGivingUp) return false;
  RemoteMemory memory(pid_);
  const auto symbol = [this](const char* name) { return image_.symbol(name); };
  minor_ = python::minor_version(memory, symbol);
  layout_ = python::find_layout(memory, symbol);
  error_ = memory.error();
  // These two mean that the process is ending, or is in the middle of an exec.
  if (layout_ == nullptr && error_ != ESRCH && error_ != EFAULT) ++failed_attempts_;
  return layout_ != nullptr;
}

int RemotePython::thread_id(RemoteMemory& memory, Address state) const {
  const auto id = read<uint64_t>(memory, state + layout_->thread_id);
  if (layout_->minor >= 11) return static_cast<int>(id);
  static const uint64_t tid_offset = find_tid_offset();
  return read<int32_t>(memory, id + tid_offset);
}

std::vector<RemotePython::Thread> RemotePython::threads() {
  threads_.clear();
  if (!find_layout()) return threads_;
  RemoteMemory memory(pid_);
  const Address runtime = image_.symbol("_PyRuntime");
  const auto offset = [&](uint16_t field) {
    return layout_->minor >= 13 ? read<uint64_t>(memory, runtime + field) : field;
  };
  const auto interpreter = read<Address>(memory, runtime + offset(layout_->runtime_interpreter));
  if (interpreter == 0) return threads_;
  auto state = read<Address>(memory, interpreter + offset(layout_->interpreter_threads));
  for (; state != 0 && threads_.size() < kMaxThreads;
       state = read<Address>(memory, state + layout_->thread_next))
    threads_.push_back({.tid = thread_id(memory, state), .state = state});
  return threads_;
}

Address RemotePython::state_of(RemoteMemory& memory, int tid) {
  // From the oldest: a thread that is being started bears its creator's id for a moment.
  const auto listed = [&] {
    const auto found = std::ranges::find(threads_.rbegin(), threads_.rend(), tid, &Thread::tid);
    return found != threads_.rend() ? found->state : 0;
  };
  // Only the main thread keeps its state for good. Others may get a new one for each call into Python.
  if (const Address state = listed(); tid == pid_ && state != 0 && thread_id(memory, state) == tid)
    return state;
  threads();
  if (const Address state = listed(); state != 0) return state;
  // In another pid namespace no id matches, but the oldest thread is still the main one.
  return tid == pid_ && !threads_.empty() ? threads_.back().state : 0;
}

std::optional<PythonStack> RemotePython::stack(int tid) {
  if (!find_layout()) return std::nullopt;
  for (int attempt = 0; attempt < kAttemptsAtStack; ++attempt) {
    RemoteMemory memory(pid_);
    const Address state = state_of(memory, tid);
    if (state == 0) break;
    if (std::optional<PythonStack> found = read_stack(memory, state)) return found;
  }
  return std::nullopt;
}

std::optional<PythonStack> RemotePython::read_stack(RemoteMemory& memory, Address state) {
  const Frames frames(memory, *layout_, image_.symbol("PyCode_Type"));
  PythonStack stack;
  python::Blame blame;
  std::string inner_package;
  const bool whole = frames.walk(frames.innermost(state), [&](const python::Frame& frame) {
    const Code& code = describe(frames, frame.code);
    // Compilers are sought beyond the user's line too, since JAX traces by calling the user's function.
    stack.compiling = stack.compiling || code.compiles;
    // Imports are not: what the user's own module does as it is imported is the program's work.
    if (blame.settled()) return true;
    blame.offer(frame, code.origin, code.first_line);
    if (!code.package.empty()) inner_package = code.package;
    if (code.imports) {
      stack.importing = true;
      stack.package = inner_package;
    }
    return true;
  });
  if (!whole) return std::nullopt;
  if (blame.found()) {
    std::string file = to_utf8(frames.text(frames.file_object(blame.frame().code)));
    if (python::is_relative(file)) file = proc_link(pid_, "cwd") + "/" + file;
    const std::string function = to_utf8(frames.text(frames.name_object(blame.frame().code)));
    stack.site = wire::python_site(file, function, frames.line(blame.frame()));
  }
  if (memory.error() != 0) return std::nullopt;
  if (blame.settled()) return stack;
  // A frame that has just returned can end the chain early, and so hide the user's.
  RemoteMemory later(pid_);
  const bool still = Frames(later, *layout_, 0).innermost(state) == frames.innermost(state);
  return still || stack.importing ? std::optional(stack) : std::nullopt;
}

const RemotePython::Code& RemotePython::describe(const Frames& frames, Address code) {
  if (codes_.size() == kMaxCodes) codes_.clear();
  Code& known = codes_[code];
  const Address file_object = frames.file_object(code);
  const Address name_object = frames.name_object(code);
  const int first_line = frames.first_line(code);
  if (known.file_object == file_object && known.name_object == name_object && known.first_line == first_line)
    return known;
  const std::string file = to_utf8(frames.text(file_object));
  const std::string name = to_utf8(frames.text(name_object));
  known = {.file_object = file_object,
           .name_object = name_object,
           .first_line = first_line,
           .origin = python::origin_of(file),
           .imports = is_import_machinery(file),
           .compiles = is_compiler(file, name),
           .package = std::string(name == "<module>" ? package_of(file) : "")};
  return known;
}

}  // namespace gpuwhy::record
