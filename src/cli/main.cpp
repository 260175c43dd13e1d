#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/output.h"
#include "cli/verbs.h"

namespace gpuwhy::cli {
namespace {

void add_json_option(CLI::App& verb, std::string& path,
                     const std::string& about = "Write the report as JSON; - is standard output") {
  verb.add_option("--json", path, about)->type_name("FILE");
}

CLI::App* add_run(CLI::App& app, RunOptions& options) {
  CLI::App* verb =
      app.add_subcommand("run", "Run a program, and say why it did not use the GPU, or was slow on it");
  verb->add_flag("--full", options.full, "Trace every call instead of sampling");
  verb->add_option("--keep", options.keep, "Save the recording in this folder, also while the program runs")
      ->type_name("DIR");
  add_json_option(*verb, options.json, "Write the report as JSON");
  verb->add_option("--fail-on", options.fail_on,
                   "Turn success into status 1 on findings of this level (error, warning, note) or cause")
      ->type_name("LEVEL|ID")
      ->delimiter(',')
      ->allow_extra_args(false);
  verb->add_option("--without", options.without, "Turn ways of observing off")
      ->type_name("LIST")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember({"audit", "cupti", "opencl"}));
  verb->footer(
      "Put the program and its arguments last:\n  gpuwhy run python train.py --epochs 3\n  gpuwhy run --json "
      "report.json -- ./solver");
  return verb;
}

// Takes the program's words off the end, so that the parser can't mistake any of them for ours.
std::vector<std::string> take_command(std::vector<std::string>& words, const CLI::App& run) {
  if (words.empty() || words.front() != "run") return {};
  size_t at = 1;
  while (at < words.size() && words[at].starts_with('-') && words[at] != "--") {
    const CLI::Option* option = run.get_option_no_throw(words[at]);
    at += option != nullptr && option->get_items_expected_max() > 0 ? 2 : 1;
  }
  if (at >= words.size()) return {};
  std::vector<std::string> command(words.begin() + static_cast<ptrdiff_t>(at + (words[at] == "--" ? 1 : 0)),
                                   words.end());
  words.resize(at);
  return command;
}

int dispatch(std::vector<std::string> words) {
  CLI::App app("Tells why a program is not using the GPU, or is slow on it.", "gpuwhy");
  app.set_version_flag("--version", "gpuwhy " GPUWHY_VERSION);
  app.require_subcommand(0, 1);

  RunOptions run;
  const CLI::App* run_app = add_run(app, run);

  ReportOptions report;
  CLI::App* report_app =
      app.add_subcommand("report", "Show a saved report, or make one from a --keep folder");
  report_app->add_option("SOURCE", report.source, "A report's JSON, a --keep folder, or - for standard input")
      ->required();
  add_json_option(*report_app, report.json);

  ExplainOptions explain;
  CLI::App* explain_app = app.add_subcommand("explain", "Print the page about a cause, or list the causes");
  explain_app->add_option("CAUSE-ID", explain.cause, "As a report names it, such as sync-in-loop");
  add_json_option(*explain_app, explain.json);

  DemoOptions demo;
  CLI::App* demo_app = app.add_subcommand("demo", "Diagnose real sample programs on whatever device is here");
  demo_app->add_option("SCENE", demo.scene, "Show this scene alone");
  add_json_option(*demo_app, demo.json, "Write the first scene's report as JSON; - is standard output");

  run.command = take_command(words, *run_app);
  if (!words.empty() && !words.front().starts_with('-') &&
      app.get_subcommands([&](const CLI::App* verb) { return verb->check_name(words.front()); }).empty()) {
    throw UsageError("there is no command '" + words.front() +
                     "'. To diagnose a program, use: gpuwhy run PROGRAM; for the rest, gpuwhy --help");
  }
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw UsageError(std::string(error.what()) + " (see gpuwhy --help)");
  }
  if (run_app->parsed()) return run_verb(run);
  if (report_app->parsed()) return report_verb(report);
  if (explain_app->parsed()) return explain_verb(explain);
  if (demo_app->parsed()) return demo_verb(demo);
  write_text(stderr, app.help());
  return kBadUsage;
}

}  // namespace
}  // namespace gpuwhy::cli

int main(int argc, char** argv) {
  try {
    return gpuwhy::cli::dispatch({argv + std::min(argc, 1), argv + argc});
  } catch (const std::exception& error) {
    gpuwhy::cli::complain(error.what());
    return gpuwhy::cli::kBadUsage;
  }
}
