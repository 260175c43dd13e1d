#include "record/loader_log.h"

#include <algorithm>
#include <array>

#include "model/text.h"
#include "os/library_search.h"
#include "record/loader/inspect.h"
#include "record/loader/parse.h"
#include "record/loader_audit.h"
#include "wire/channel.h"
#include "wire/loader_log.h"

namespace gpuwhy::record {
namespace {

static_assert(std::string_view(wire::kSessionAssignment).starts_with(wire::kSessionVariable));

constexpr const char* kDriver = "libcuda.so.1";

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

void add_mapped_libraries(Run& run) {
  const os::Environment environment = os::Environment::current();
  for (const Process& process : run.processes) {
    for (const std::string& path : process.gpu_libraries) {
      if (std::ranges::count(run.libraries, path, &LibraryRequest::loaded) > 0) continue;
      LibraryRequest request{.name = std::string(text::base_name(path)), .tried = {path}, .loaded = path};
      // The file's own name holds the driver's version, and no good copy would be found under that.
      if (is_driver(request)) request.name = kDriver;
      inspect_request(os::real_file_system(), environment, request);
      run.libraries.push_back(std::move(request));
    }
  }
}

LibraryRequest predict_driver() {
  const os::Environment environment = os::Environment::current();
  LibraryRequest request{.name = kDriver, .predicted = true};
  request.tried = os::library_candidates(os::real_file_system(), environment, request.name);
  inspect_request(os::real_file_system(), environment, request);
  return request;
}

void read_log(const std::string& session_dir, Run& run) {
  const os::FileSystem& files = os::real_file_system();
  const std::string path = session_dir + "/" + wire::kLoaderLogName;
  const uint64_t bytes = std::min<uint64_t>(files.status(path).bytes, wire::kLoaderLogLeastFileLimit);
  LoaderLog log = parse_loader_log(files.read(path, 0, bytes).value_or(""));
  const os::Environment environment = os::Environment::current();
  for (LibraryRequest& request : log.requests) inspect_request(files, environment, request);
  run.libraries = std::move(log.requests);
  run.visible_devices = std::move(log.visible_devices);
}

// Such a process was started without our variables, so no agent was in it either.
bool escaped_the_audit(const Process& process, const Run& run) {
  return std::ranges::any_of(process.gpu_libraries,
                             [&](const std::string& path) {
                               return std::ranges::none_of(run.libraries, [&](const LibraryRequest& request) {
                                 return library_role(request.name) == library_role(path);
                               });
                             }) &&
         std::ranges::count(run.traces, process.pid, &Trace::pid) == 0;
}

void note_escapes(Run& run) {
  const auto escaped = std::ranges::find_if(
      run.processes, [&](const Process& process) { return escaped_the_audit(process, run); });
  if (escaped == run.processes.end()) return;
  run.observers.audit = false;
  ++run.untraced_processes;
  run.unseen.push_back({"what " + escaped->program + " did with its GPU libraries",
                        "it was started without gpuwhy's variables, as by sudo or env -i: put gpuwhy run "
                        "after that command"});
}

void note_other_apis(Run& run) {
  const auto other = std::ranges::find_if(run.libraries, [](const LibraryRequest& request) {
    return library_role(request.loaded) == LibraryRole::kOtherApi;
  });
  if (other == run.libraries.end()) return;
  ++run.untraced_processes;
  run.unseen.push_back({text::format("work done through {}", library_stem(other->loaded)),
                        "gpuwhy traces only CUDA and OpenCL"});
}

}  // namespace

void add_libraries(const std::string& session_dir, Run& run) {
  read_log(session_dir, run);
  for (const Gap& gap : kGaps) {
    if (!os::real_file_system().exists(session_dir + "/" + gap.marker)) continue;
    run.observers.audit = false;
    run.unseen.push_back(loads_unseen(gap.why));
  }
  if (run.observers.audit) note_escapes(run);
  if (!run.observers.audit) add_mapped_libraries(run);
  note_other_apis(run);
  const bool may_want_cuda =
      !run.observers.audit || std::ranges::any_of(run.libraries, [](const LibraryRequest& request) {
        return library_role(request.name) == LibraryRole::kCuda;
      });
  if (may_want_cuda && std::ranges::none_of(run.libraries, is_driver))
    run.libraries.push_back(predict_driver());
}

}  // namespace gpuwhy::record
