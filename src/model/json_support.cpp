#include "model/json_support.h"

#include <cmath>
#include <stdexcept>

#include "model/text.h"

namespace gpuwhy {
namespace {

struct FieldError : std::runtime_error {
  FieldError(const std::string& at, const std::string& why)
      : std::runtime_error(text::format("in \"{}\", {}", at, why)), place(at), reason(why) {}
  std::string place;
  std::string reason;
};

}  // namespace

std::string json_complaint(const std::exception& error) {
  constexpr size_t kMostBytes = 300;
  std::string_view message = error.what();
  const size_t end = message.starts_with("[json.") ? message.find("] ") : std::string_view::npos;
  if (end != std::string_view::npos) message.remove_prefix(end + 2);
  // The rest quotes the file, which may not be text.
  return std::string(message.substr(0, std::min(kMostBytes, message.find("; last read"))));
}

void rethrow_at(const char* key) {
  try {
    throw;
  } catch (const FieldError& error) {
    throw FieldError(key + ("." + error.place), error.reason);
  } catch (const std::exception& error) {
    throw FieldError(key, json_complaint(error));
  }
}

const Json* find_field(const Json& json, const char* key) {
  const auto found = json.find(key);
  if (found == json.end() || found->is_null()) return nullptr;
  return found->is_number_float() && !std::isfinite(found->get<double>()) ? nullptr : &*found;
}

void expect_number(const Json& json, double least, double most, bool whole) {
  if (!json.is_number())
    throw std::runtime_error(text::format("type must be number, but is {}", json.type_name()));
  const auto value = json.get<double>();
  // The largest 64-bit integers round up to one that no longer fits.
  const bool rounded_up = whole && json.is_number_float() && value + 1 == most;
  if (value < least || value > most || rounded_up)
    throw std::runtime_error(text::format("{} is out of range", json.dump()));
  if (whole && value != std::floor(value))
    throw std::runtime_error(text::format("{} is not a whole number", json.dump()));
}

void expect_object(const Json& json) {
  if (!json.is_object())
    throw std::runtime_error(text::format("type must be object, but is {}", json.type_name()));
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
