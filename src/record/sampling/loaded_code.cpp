#include "record/sampling/loaded_code.h"

#include "model/text.h"
#include "os/files.h"
#include "record/sites/source_lines.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxMapsBytes = 16U << 20U;
constexpr size_t kMaxGpuLibraries = 48;
constexpr size_t kMaxPathBytes = 1024;
// In its first moments a process loads its libraries, or is a copy of its parent that is about to exec.
constexpr uint64_t kYouthNs = 250'000'000;
constexpr uint64_t kLongestPauseNs = 2'000'000'000;

}  // namespace

LoadedCode::LoadedCode(int pid, const TaskStat& stat, uint64_t now_ns)
    : pid_(pid), first_seen_ns_(now_ns), program_(stat.name) {}

bool LoadedCode::due(const TaskStat& stat, uint64_t now_ns) const {
  if (read_ns_ == 0 || stat.stack_address != stat_.stack_address || stat.name != stat_.name) return true;
  if (stat.mapped_bytes == stat_.mapped_bytes) return false;
  const uint64_t age_ns = now_ns - first_seen_ns_;
  const uint64_t pause_ns = expecting_ || age_ns < kYouthNs
                                ? 30 * read_cost_ns_
                                : std::max(300 * read_cost_ns_, std::min(age_ns / 20, kLongestPauseNs));
  return now_ns - read_ns_ >= pause_ns;
}

void LoadedCode::update(const TaskStat& stat, uint64_t now_ns, PythonImages& images) {
  if (!due(stat, now_ns)) return;
  stat_ = stat;
  read_ns_ = now_ns;
  expecting_ = false;
  read_maps(images, now_ns - first_seen_ns_ < kYouthNs);
}

void LoadedCode::read_maps(PythonImages& images, bool young) {
  const uint64_t before_ns = own_cpu_ns();
  const std::vector<MappedFile> files =
      parse_maps(os::read_file(proc_path(pid_, "maps"), kMaxMapsBytes).text);
  const std::string program = proc_link(pid_, "exe");
  // A process that is ending has neither.
  if (files.empty() || program.empty()) return;
  if (young && program != program_) {
    frameworks_.clear();
    gpu_libraries_.clear();
    python_.reset();
  }
  program_ = program;
  for (const MappedFile& file : files) {
    if (const std::string_view framework = framework_of(file.path); !framework.empty())
      frameworks_.emplace(framework);
    if (is_gpu_library(file.path) && gpu_libraries_.size() < kMaxGpuLibraries)
      gpu_libraries_.insert(printable(file.path, kMaxPathBytes));
  }
  read_cost_ns_ = own_cpu_ns() - before_ns;

  std::optional<PythonImage> image = images.find(pid_, program, files);
  if (!image) {
    close();
  } else if (!python_ || python_->file() != image->file) {
    python_.emplace(pid_, std::move(*image));
  }
}

void LoadedCode::expect(std::string_view package) {
  expecting_ = expecting_ || (is_framework(package) && !frameworks_.contains(package));
}

void LoadedCode::close() {
  if (python_) python_version_ = python_->version();
  python_.reset();
}

void LoadedCode::summarise(Process& process) const {
  process.program = printable(text::base_name(program_), kMaxPathBytes);
  process.python_version = python_ ? python_->version() : python_version_;
  process.frameworks.assign(frameworks_.begin(), frameworks_.end());
  process.gpu_libraries.assign(gpu_libraries_.begin(), gpu_libraries_.end());
}

}  // namespace gpuwhy::record
