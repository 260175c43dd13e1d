#include "rules/setup/failed_loads.h"

#include <algorithm>

#include "model/text.h"
#include "rules/setup/fixes.h"
#include "rules/setup/reach.h"

namespace gpuwhy::rules {
namespace {

constexpr size_t kMostNamedPlaces = 8;

bool has_failed(const Run& run, const LibraryRequest& request) {
  if (request.replaced || (request.predicted && !wants_cuda(run))) return false;
  // A good file that did not load lacked another library, or was only asked after.
  return request.winner() ? request.winner()->corrupt() : request.loaded.empty();
}

const LibraryFile* file_at_fault(const LibraryRequest& request) {
  if (request.winner()) return request.winner();
  for (const LibraryState state : {LibraryState::kDanglingLink, LibraryState::kWrongArchitecture}) {
    const auto file = std::ranges::find(request.found, state, &LibraryFile::state);
    if (file != request.found.end()) return &*file;
  }
  return nullptr;
}

LoadFault fault_of(const LibraryFile* file) {
  if (file == nullptr) return LoadFault::kMissing;
  return file->corrupt() ? LoadFault::kCorrupt : LoadFault::kWrongArchitecture;
}

// Programs try several names for a library, and the one that met a file tells the most.
bool another_name_met_a_file(const Run& run, const LibraryRequest& request) {
  return std::ranges::any_of(run.libraries, [&](const LibraryRequest& other) {
    return library_stem(other.name) == library_stem(request.name) && file_at_fault(other) != nullptr &&
           (has_failed(run, other) || other.loaded.empty());
  });
}

}  // namespace

std::vector<FailedLoad> failed_loads(const Run& run, LoadFault fault) {
  std::vector<FailedLoad> loads;
  for (const LibraryRequest& request : run.libraries) {
    const LibraryFile* file = file_at_fault(request);
    if (!has_failed(run, request) || fault_of(file) != fault) continue;
    if (file == nullptr && another_name_met_a_file(run, request)) continue;
    const auto same = std::ranges::find_if(loads, [&](const FailedLoad& other) {
      return library_stem(other.request->name) == library_stem(request.name);
    });
    if (same == loads.end()) loads.push_back({&request, file});
  }
  return loads;
}

bool ended_the_program(const Run& run, const LibraryRequest& request) {
  return program_failed(run) && std::ranges::any_of(run.libraries, [&](const LibraryRequest& other) {
           return other.was_last && library_stem(other.name) == library_stem(request.name);
         });
}

bool load_mattered(const Recording& recording, const LibraryRequest& request) {
  const Run& run = recording.run;
  const LibraryRole role = library_role(request.name);
  if (role == LibraryRole::kCudaDriver && cuda_worked(run)) return false;
  if (ended_the_program(run, request)) return true;
  if (run.gpu_used() == true) return false;
  // OpenCL did its work on the CPU, which is all that this machine has.
  if (run.has_device_work() && !recording.machine.has_gpu()) return false;
  if (role == LibraryRole::kOpenCl) return !was_offered_gpu(run, Backend::kOpenCl);
  return role == LibraryRole::kCudaDriver || role == LibraryRole::kCuda;
}

std::string name_of(const LibraryRequest& request) { return std::string(text::base_name(request.name)); }

std::string who_asked(const LibraryRequest& request) {
  if (request.predicted)
    return text::format("CUDA needs {}, so gpuwhy searched for it as the loader would", name_of(request));
  const std::string_view asker = text::base_name(request.asked_by);
  const bool is_program = asker.empty() || asker.starts_with("_ctypes.") || asker.starts_with("libffi");
  return text::format("{} asked for {}", is_program ? "the program" : asker, name_of(request));
}

std::string places_tried(const LibraryRequest& request) {
  std::vector<std::string> folders;
  for (const std::string& path : request.tried) {
    if (folders.size() < kMostNamedPlaces) folders.push_back(folder_of(path));
  }
  if (folders.empty()) return "the loader had nowhere to look";
  const size_t more = request.tried.size() - folders.size();
  return "it is not in " + text::join(folders, ", ") +
         (more > 0 ? text::format(" or {} more places", more) : "");
}

std::string state_of(const LibraryFile& file) {
  const std::string subject =
      file.target.empty() ? file.path : text::format("{} links to {}, which", file.path, file.target);
  switch (file.state) {
    case LibraryState::kAbsent:
    case LibraryState::kDanglingLink:
      return subject + " does not exist";
    case LibraryState::kUnreadable:
      return subject + " can't be read by this user";
    case LibraryState::kWrongArchitecture:
      return subject + " is 32-bit, or for another processor";
    case LibraryState::kEmpty:
      return subject + " is empty";
    case LibraryState::kCutShort:
      return text::format("{} is cut short: it has {} bytes, and needs at least {}", subject,
                          text::count(static_cast<double>(file.bytes)),
                          text::count(static_cast<double>(file.expected_bytes)));
    case LibraryState::kText:
      return subject + " is a text file";
    case LibraryState::kNotALibrary:
      return subject + " is not a shared library";
    case LibraryState::kNotAFile:
      return subject + " is not a file";
    case LibraryState::kStub:
      return subject + " is the CUDA toolkit's stub";
    case LibraryState::kGood:
      break;
  }
  return subject + " is whole";
}

}  // namespace gpuwhy::rules
