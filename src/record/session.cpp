#include "record/session.h"

#include "os/clock.h"
#include "record/cuda_injection.h"
#include "record/loader_audit.h"
#include "record/loader_log.h"
#include "record/opencl_injection.h"

namespace gpuwhy::record {

Session::Session(const SessionOptions& options, os::Environment environment)
    : environment_(std::move(environment)), folder_(environment_), run_{.command = options.command} {
  if (folder_.path().empty()) {
    run_.unseen.push_back({"GPU calls and library loads",
                           "no temporary folder has room for a recording; set TMPDIR to a local one"});
    return;
  }
  environment_.set(wire::kSessionVariable, folder_.path());
  environment_.unset(wire::kFullVariable);
  if (options.full) environment_.set(wire::kFullVariable, "1");
  enable_observers(options);
}

void Session::enable_observers(const SessionOptions& options) {
  const auto enable = [this](bool wanted, const std::string& what, const char* flag, const auto& turn_on) {
    const std::optional<Unseen> unseen =
        wanted ? turn_on() : Unseen{what, std::string("turned off with --without ") + flag};
    if (unseen) run_.unseen.push_back(*unseen);
    return !unseen;
  };
  const std::string& lib_dir = options.lib_dir;
  run_.observers.audit = enable(options.wanted.audit, loads_unseen({}).what, "audit", [&] {
    return enable_loader_audit(environment_, lib_dir, os::find_program(run_.command.front(), environment_));
  });
  run_.observers.cuda = enable(options.wanted.cuda, "CUDA kernels, copies and waits", "cupti",
                               [&] { return enable_cuda_agent(environment_, lib_dir); });
  run_.observers.opencl = enable(options.wanted.opencl, "OpenCL calls", "opencl",
                                 [&] { return enable_opencl_agent(environment_, lib_dir); });
}

std::error_code Session::start(os::Child& child) {
  start_ns_ = os::now_ns();
  if (const std::error_code error = child.start(run_.command, environment_)) return error;
  sampler_.emplace(child.pid(), start_ns_, resolver_);
  channels_.emplace(folder_.path(), start_ns_, resolver_, *sampler_);
  return {};
}

void Session::poll() {
  if (abandoned_) return;
  channels_->drain(false);
  for (const HostSample& sample : sampler_->sample()) channels_->add(sample);
}

void Session::finish(const os::Ending& ending) {
  run_.wall_s = to_seconds(os::now_ns() - start_ns_);
  run_.exit_code = ending.exit_code;
  run_.signal = ending.signal;
  if (!abandoned_) channels_->drain(true);
}

void Session::abandon(const std::string& why) {
  abandoned_ = true;
  ++run_.untraced_processes;
  run_.unseen.push_back({"the rest of the run", "gpuwhy itself failed: " + why});
}

Run Session::snapshot() const {
  Run run = run_;
  if (!run.exit_code && !run.signal) run.wall_s = to_seconds(os::now_ns() - start_ns_);
  run.processes = sampler_->processes();
  channels_->summarise_into(run);
  add_libraries(folder_.path(), run);
  for (const Unseen& unseen : sampler_->unseen()) run.unseen.push_back(unseen);
  return run;
}

bool Session::cuda_untraceable() const { return !run_.observers.cuda || channels_->any_untraceable(); }

}  // namespace gpuwhy::record
