#include "record/loader_log.h"

#include <algorithm>
#include <array>

#include "os/library_search.h"
#include "record/loader/inspect.h"
#include "record/loader/parse.h"
#include "record/loader_audit.h"
#include "wire/channel.h"
#include "wire/loader_log.h"

namespace gpuwhy::record {
namespace {

static_assert(std::string_view(wire::kSessionAssignment).starts_with(wire::kSessionVariable));

struct Gap {
  const char* marker;
  const char* why;
};

constexpr std::array kGaps{
    Gap{wire::kLoaderGapStaticTls,
        "a process uses jemalloc, a sanitizer or the like, which can't start while the loader is watched"},
    Gap{wire::kLoaderGapFileLimit, "a process's ulimit -f left no room for the log"},
    Gap{wire::kLoaderGapFull, "the log of libraries was full, or could not be written"}};

bool is_driver(const LibraryRequest& request) {
  return library_role(request.name) == LibraryRole::kCudaDriver;
}

void add_mapped_drivers(Run& run) {
  for (const Process& process : run.processes) {
    for (const std::string& path : process.gpu_libraries) {
      LibraryRequest request{.name = "libcuda.so.1", .tried = {path}, .loaded = path};
      if (library_role(path) != LibraryRole::kCudaDriver) continue;
      if (std::ranges::count(run.libraries, path, &LibraryRequest::loaded) > 0) continue;
      inspect_request(os::real_file_system(), os::Environment::current(), request);
      run.libraries.push_back(std::move(request));
    }
  }
}

LibraryRequest predict_driver() {
  const os::Environment environment = os::Environment::current();
  LibraryRequest request{.name = "libcuda.so.1", .predicted = true};
  request.tried = os::library_candidates(os::real_file_system(), environment, request.name);
  inspect_request(os::real_file_system(), environment, request);
  return request;
}

}  // namespace

std::vector<LibraryRequest> read_loader_log(const std::string& session_dir) {
  const os::FileSystem& files = os::real_file_system();
  const std::string path = session_dir + "/" + wire::kLoaderLogName;
  const uint64_t bytes = std::min<uint64_t>(files.status(path).bytes, wire::kLoaderLogLeastFileLimit);
  std::vector<LibraryRequest> requests = parse_loader_log(files.read(path, 0, bytes).value_or(""));
  const os::Environment environment = os::Environment::current();
  for (LibraryRequest& request : requests) inspect_request(files, environment, request);
  return requests;
}

void add_libraries(const std::string& session_dir, Run& run) {
  run.libraries = read_loader_log(session_dir);
  for (const Gap& gap : kGaps) {
    if (!os::real_file_system().exists(session_dir + "/" + gap.marker)) continue;
    run.observers.audit = false;
    run.unseen.push_back(loads_unseen(gap.why));
  }
  if (run.observers.audit || std::ranges::any_of(run.libraries, is_driver)) return;
  add_mapped_drivers(run);
  if (std::ranges::none_of(run.libraries, is_driver)) run.libraries.push_back(predict_driver());
}

}  // namespace gpuwhy::record
