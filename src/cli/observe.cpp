#include "cli/observe.h"

#include <algorithm>
#include <chrono>
#include <random>

#include "cli/output.h"
#include "machine/collect.h"
#include "machine/gpu_watch.h"
#include "model/saved.h"
#include "model/secrets.h"
#include "model/text.h"
#include "os/files.h"
#include "os/scratch_folder.h"
#include "record/session.h"

namespace gpuwhy::cli {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::microseconds;

constexpr int kNotFound = 127;
constexpr int kNotExecutable = 126;
constexpr std::chrono::seconds kFirstCheckpoint{1};
constexpr std::chrono::seconds kCheckpointPeriod{5};

record::SessionOptions session_options(const RunOptions& options) {
  const auto with = [&](std::string_view name) { return std::ranges::count(options.without, name) == 0; };
  return {.command = options.command,
          .lib_dir = os::library_folder(),
          .wanted = {.audit = with("audit"), .cuda = with("cupti"), .opencl = with("opencl")},
          .full = options.full};
}

StartError start_error(const std::string& name, std::error_code error, const os::Environment& environment) {
  if (error != std::errc::no_such_file_or_directory)
    return {text::format("can't run {}: {}", name, error.message()), kNotExecutable};
  const bool exists =
      os::read_file(os::find_program(name, environment), 0).error != std::errc::no_such_file_or_directory;
  if (exists)
    return {text::format("can't run {}: the interpreter that it names does not exist", name), kNotFound};
  return {text::format("{}: command not found", name), kNotFound};
}

class Observer {
 public:
  Observer(const RunOptions& options, const os::Environment& environment)
      : keep_(options.keep),
        mask_(environment.entries(), options.command),
        session_(session_options(options), environment) {}

  record::Session& session() { return session_; }

  // Nothing that goes wrong here may end gpuwhy while the program runs.
  template <typename Step>
  void safely(const Step& step) {
    try {
      step();
    } catch (const std::exception& error) {
      if (!std::exchange(failed_, true)) session_.abandon(error.what());
    }
  }

  void look_at_machine() { machine_ = machine::collect_facts(); }

  void poll() {
    session_.poll();
    if (!gpu_watch_ && machine_.has_nvidia_gpu() && session_.cuda_untraceable())
      gpu_watch_.emplace(os::library_folder());
    if (keep_.empty() || Clock::now() < next_checkpoint_) return;
    std::ignore = save(recording());
    next_checkpoint_ = Clock::now() + kCheckpointPeriod;
  }

  Recording recording() {
    Recording seen{.machine = machine_, .run = session_.snapshot()};
    if (gpu_watch_) {
      std::vector<int> pids;
      pids.reserve(seen.run.processes.size());
      for (const Process& process : seen.run.processes) pids.push_back(process.pid);
      seen.run.gpu_seen_busy = gpu_watch_->saw_work(pids);
    }
    return mask_.apply(seen);
  }

  [[nodiscard]] std::error_code save(const Recording& recording) const {
    return keep_.empty() ? std::error_code()
                         : os::replace_file(keep_ + "/" + kRecordingFile, to_json_text(recording));
  }

 private:
  std::string keep_;
  SecretMask mask_;
  record::Session session_;
  Facts machine_;
  std::optional<machine::GpuWatch> gpu_watch_;
  Clock::time_point next_checkpoint_ = Clock::now() + kFirstCheckpoint;
  bool failed_ = false;
};

}  // namespace

Recording observe(os::Child& child, const RunOptions& options, const os::Environment& environment) {
  Observer observer(options, environment);
  if (const std::error_code error = observer.session().start(child))
    throw start_error(options.command.front(), error, environment);
  // Only now, so that the program does not wait for it.
  observer.safely([&] { observer.look_at_machine(); });

  // Samples at a fixed period could keep step with the program's own loop.
  std::minstd_rand jitter(static_cast<uint32_t>(child.pid()));
  std::uniform_int_distribution<int> period_us(7'000, 17'000);
  std::optional<os::Ending> ending;
  while (!(ending = child.wait_for(microseconds(period_us(jitter)))))
    observer.safely([&] { observer.poll(); });
  observer.safely([&] { observer.session().finish(*ending); });

  Recording recording{
      .run = {.exit_code = ending->exit_code, .signal = ending->signal, .untraced_processes = 1}};
  observer.safely([&] { recording = observer.recording(); });
  if (const std::error_code error = observer.save(recording))
    complain(text::format("can't save the recording in {}: {}", options.keep, error.message()));
  return recording;
}

}  // namespace gpuwhy::cli
