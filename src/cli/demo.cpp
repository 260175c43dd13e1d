#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/observe.h"
#include "cli/output.h"
#include "cli/verbs.h"
#include "machine/collect.h"
#include "model/saved.h"
#include "model/text.h"
#include "os/scratch_folder.h"
#include "render/terminal.h"

namespace gpuwhy::cli {
namespace {

enum class Needs : uint8_t { kNothing, kNvidiaGpu };
enum class Fault : uint8_t { kNone, kHiddenDevices, kEmptyDriver };

struct Scene {
  std::string_view name;
  std::string_view story;
  std::vector<std::string> command;  // a sample program, and its arguments
  Needs needs = Needs::kNothing;
  Fault fault = Fault::kNone;
  bool in_tour = true;
};

std::vector<Scene> scenes() {
  using enum Needs;
  const auto damping = [](const char* name, std::string_view story, bool in_tour) {
    return Scene{name, story, {"cuda_damping", name}, kNvidiaGpu, Fault::kNone, in_tour};
  };
  return {
      damping("sync-in-loop", "A CUDA program reads one value back after every kernel.", true),
      damping("healthy", "A CUDA program keeps the GPU busy.", true),
      damping("tiny-kernels", "A CUDA program launches half a million tiny kernels.", false),
      damping("pageable-transfers", "A CUDA program uploads its input from ordinary memory.", false),
      damping("host-bound", "A CUDA program computes on the CPU between kernels.", false),
      {"pi", "An OpenCL estimate of pi is slow, and never gets better.", {"monte_carlo_pi"}},
      {"fallback", "A program takes the GPU if it can, and else the CPU, without a word.", {"cuda_or_cpu"}},
      {"hidden",
       "The same program, with CUDA_VISIBLE_DEVICES left empty.",
       {"cuda_or_cpu"},
       kNvidiaGpu,
       Fault::kHiddenDevices},
      {"corrupt",
       "The same program, with an empty libcuda.so.1 first on LD_LIBRARY_PATH.",
       {"cuda_or_cpu"},
       kNothing,
       Fault::kEmptyDriver},
  };
}

std::string program_of(const Scene& scene) { return os::library_folder() + "/examples/" + scene.command[0]; }

// Why the scene can't be played here. Empty when it can.
std::string obstacle(const Scene& scene, const Facts& machine) {
  if (scene.needs == Needs::kNvidiaGpu && !machine.has_nvidia_gpu()) return "needs an NVIDIA GPU";
  std::error_code ignored;
  return std::filesystem::exists(program_of(scene), ignored) ? "" : "lacks its program, " + program_of(scene);
}

std::vector<Scene> chosen_scenes(const std::string& name) {
  const Facts machine = machine::collect_facts();
  std::vector<Scene> chosen;
  std::vector<std::string> names;
  for (const Scene& scene : scenes()) {
    names.emplace_back(scene.name);
    const std::string why_not = obstacle(scene, machine);
    if (scene.name == name && !why_not.empty())
      throw UsageError(text::format("the scene {} {}", name, why_not));
    if (scene.name == name || (name.empty() && scene.in_tour && why_not.empty())) chosen.push_back(scene);
  }
  if (!chosen.empty()) return chosen;
  if (name.empty()) throw UsageError("the sample programs are missing from " + os::library_folder());
  throw UsageError(text::format("no scene is called '{}'; there are {}", name, text::join(names, ", ")));
}

void plant(Fault fault, const os::ScratchFolder& folder, os::Environment& environment) {
  if (fault == Fault::kHiddenDevices) environment.set("CUDA_VISIBLE_DEVICES", "");
  if (fault != Fault::kEmptyDriver) return;
  if (folder.path().empty()) throw UsageError("no temporary folder can be written; set TMPDIR to one");
  write_output(folder.path() + "/libcuda.so.1", "");
  const std::string rest = environment.get("LD_LIBRARY_PATH").value_or("");
  environment.set("LD_LIBRARY_PATH", folder.path() + (rest.empty() ? "" : ":" + rest));
}

Report play(const Scene& scene, os::Child& child, bool quietly) {
  os::Environment environment = os::Environment::current();
  const os::ScratchFolder folder(environment);
  plant(scene.fault, folder, environment);
  RunOptions options{.command = scene.command};
  options.command[0] = program_of(scene);
  // Standard output is for the JSON alone.
  if (quietly) options.command.insert(options.command.begin(), {"/bin/sh", "-c", "exec \"$@\" >&2", "sh"});
  return report_of(observe(child, options, environment));
}

void introduce(const Scene& scene) {
  render::Page page(style_for(stdout));
  page.line(3)
      .put(text::format("== {}: ", scene.name), render::Ink::kCyan)
      .prose(scene.story, render::Ink::kBold);
  page.line(2).put("$ gpuwhy run " + text::join(scene.command, " "), render::Ink::kDim);
  write_output("-", page.text());
}

}  // namespace

int demo_verb(const DemoOptions& options) {
  check_output_path(options.json);
  const bool quietly = options.json == "-";
  os::Child child;
  bool first = true;
  for (const Scene& scene : chosen_scenes(options.scene)) {
    if (!quietly) introduce(scene);
    const Report report = play(scene, child, quietly);
    if (report.run && report.run->signal == SIGINT) os::die_of(SIGINT);
    if (std::exchange(first, false)) write_output(options.json, to_json_text(report));
    if (quietly) break;
    write_output("-", "\n" + render::terminal_text(report, style_for(stdout)) + "\n");
  }
  return kNothingFound;
}

}  // namespace gpuwhy::cli
