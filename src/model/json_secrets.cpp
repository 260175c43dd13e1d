// Masks a recording through its JSON, so that no field added later can be forgotten.
#include "model/json_support.h"
#include "model/secrets.h"

namespace gpuwhy {
namespace {

void mask_strings(Json& root, const SecretMask& mask) {
  std::vector<Json*> pending{&root};
  while (!pending.empty()) {
    Json& json = *pending.back();
    pending.pop_back();
    if (json.is_string()) json = mask.apply(json.get_ref<const std::string&>());
    if (!json.is_structured()) continue;
    for (Json& child : json) pending.push_back(&child);
  }
}

}  // namespace

Recording SecretMask::apply(const Recording& recording) const {
  Json json = recording;
  mask_strings(json, *this);
  auto masked = json.get<Recording>();
  const std::vector<std::string>& command = recording.run.command;
  for (size_t index = 1; index < command.size(); ++index) {
    if (is_secret_option(command[index - 1], command[index])) masked.run.command[index] = kMask;
  }
  return masked;
}

}  // namespace gpuwhy
