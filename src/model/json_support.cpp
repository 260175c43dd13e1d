#include "model/json_support.h"

#include <stdexcept>

#include "model/text.h"

namespace gpuwhy {

void expect_object(const Json& json) {
  if (!json.is_object())
    throw std::runtime_error(text::format("found a {} where an object belongs", json.type_name()));
}

const char* enum_name(size_t index, std::initializer_list<const char*> names) {
  return std::data(names)[index];
}

size_t enum_index(const Json& json, std::initializer_list<const char*> names) {
  const auto name = json.get<std::string>();
  const auto* found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw std::runtime_error(text::format("\"{}\" is none of: {}", name.substr(0, 40),
                                          text::join({names.begin(), names.end()}, ", ")));
  }
  return static_cast<size_t>(found - names.begin());
}

void to_json(Json& json, const Location& value) {
  json = Json::object();
  if (!value.file.empty()) json["file"] = value.file;
  if (value.line > 0) json["line"] = value.line;
  if (!value.function.empty()) json["function"] = value.function;
  if (!value.source.empty()) json["source"] = value.source;
}

void from_json(const Json& json, Location& value) {
  expect_object(json);
  read_field(json, "file", value.file);
  read_field(json, "line", value.line);
  read_field(json, "function", value.function);
  read_field(json, "source", value.source);
}

GPUWHY_JSON_FIELDS(Unseen, what, why)

}  // namespace gpuwhy
