#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_ENUM(Severity, "error", "warning", "note")
GPUWHY_JSON_ENUM(Certainty, "proved", "likely", "possible")
GPUWHY_JSON_ENUM(Verdict, "healthy", "no-gpu", "problems", "unknown")

void to_json(Json& json, const Finding& value) {
  json = {{"id", value.id},       {"severity", value.severity}, {"certainty", value.certainty},
          {"title", value.title}, {"evidence", value.evidence}, {"fix", value.fix}};
  if (value.where.known()) json["where"] = value.where;
  if (value.seconds) json["seconds"] = *value.seconds;
}

void from_json(const Json& json, Finding& value) {
  expect_object(json);
  NLOHMANN_JSON_EXPAND(
      NLOHMANN_JSON_PASTE(GPUWHY_JSON_READ, id, severity, certainty, title, evidence, fix, where, seconds))
}

GPUWHY_JSON_FIELDS(Account, startup, compile, kernels, copies, idle, other)
GPUWHY_JSON_FIELDS(TopKernel, name, launches, seconds, where)
GPUWHY_JSON_FIELDS(RunSummary, command, wall_s, exit_code, signal, gpu_used, account, traced_share, unseen_s,
                   driver_start_s, imports, top_kernels, failed_calls, libraries)
GPUWHY_JSON_FIELDS(ReportDevice, backend, name, type, used)
GPUWHY_JSON_FIELDS(Report, gpuwhy, verdict, findings, unseen, machine, run, devices)

}  // namespace gpuwhy
