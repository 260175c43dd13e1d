// Masks a recording through its JSON, so that no field added later can be forgotten.
#include "model/json_support.h"
#include "model/secrets.h"

namespace gpuwhy {
namespace {

// A password such as "opencl" or "device" must not change an enumerator, which could then not be read.
bool may_be_enumerator(const std::string& value) {
  return value.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") == std::string::npos;
}

void mask_strings(Json& root, const SecretMask& mask) {
  std::vector<Json*> pending{&root};
  while (!pending.empty()) {
    Json& json = *pending.back();
    pending.pop_back();
    for (auto child = json.begin(); child != json.end(); ++child) {
      if (child->is_structured()) pending.push_back(&*child);
      if (!child->is_string()) continue;
      const auto& value = child->get_ref<const std::string&>();
      if (json.is_object() && may_be_enumerator(value)) continue;
      *child = json.is_object() && child.key() == "source" ? mask.apply_to_code(value) : mask.apply(value);
    }
  }
}

}  // namespace

Recording SecretMask::apply(const Recording& recording) const {
  Json json = recording;
  mask_strings(json, *this);
  auto masked = json.get<Recording>();
  masked.run.command = apply_to_command(recording.run.command);
  return masked;
}

}  // namespace gpuwhy
