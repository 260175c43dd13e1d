// What the json_*.cpp files share. nlohmann/json is slow to compile, so nothing else includes it.
//
// Reading is lenient in the two ways that keep old files opening: unknown keys are ignored, and missing
// keys keep their defaults.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "model/report.h"
#include "model/run.h"

template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  template <typename Json>
  static void to_json(Json& json, const std::optional<T>& value) {
    json = value ? Json(*value) : Json(nullptr);
  }
  template <typename Json>
  static void from_json(const Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional<T>(json.template get<T>());
  }
};

namespace gpuwhy {

using Json = nlohmann::ordered_json;

template <typename T>
void read_field(const Json& json, const char* key, T& field) {
  if (const auto found = json.find(key); found != json.end()) found->get_to(field);
}

// Throws unless the value is an object.
void expect_object(const Json& json);

// NOLINTBEGIN(*-macro-usage, *-macro-parentheses): C++20 has no other way to name a struct's fields
#define GPUWHY_JSON_WRITE(field) json[#field] = value.field;
#define GPUWHY_JSON_READ(field) read_field(json, #field, value.field);
#define GPUWHY_JSON_DECLARE(Type)              \
  void to_json(Json& json, const Type& value); \
  void from_json(const Json& json, Type& value);
#define GPUWHY_JSON_FIELDS(Type, ...)                                         \
  void to_json(Json& json, const Type& value) {                               \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(GPUWHY_JSON_WRITE, __VA_ARGS__)) \
  }                                                                           \
  void from_json(const Json& json, Type& value) {                             \
    expect_object(json);                                                      \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(GPUWHY_JSON_READ, __VA_ARGS__))  \
  }
// The names are given in the order of the enumerators.
#define GPUWHY_JSON_ENUM(Type, ...)                              \
  void to_json(Json& json, const Type& value) {                  \
    json = enum_name(static_cast<size_t>(value), {__VA_ARGS__}); \
  }                                                              \
  void from_json(const Json& json, Type& value) {                \
    value = static_cast<Type>(enum_index(json, {__VA_ARGS__}));  \
  }
// NOLINTEND(*-macro-usage, *-macro-parentheses)

const char* enum_name(size_t index, std::initializer_list<const char*> names);
// Throws when the value is none of the names.
size_t enum_index(const Json& json, std::initializer_list<const char*> names);

GPUWHY_JSON_DECLARE(Location)
GPUWHY_JSON_DECLARE(Unseen)
GPUWHY_JSON_DECLARE(Backend)
GPUWHY_JSON_DECLARE(DeviceType)
GPUWHY_JSON_DECLARE(Facts)
GPUWHY_JSON_DECLARE(LibraryRequest)
GPUWHY_JSON_DECLARE(FailedCall)
GPUWHY_JSON_DECLARE(Timeline)
GPUWHY_JSON_DECLARE(Trace)
GPUWHY_JSON_DECLARE(ImportTime)
GPUWHY_JSON_DECLARE(Run)
GPUWHY_JSON_DECLARE(Recording)
GPUWHY_JSON_DECLARE(Report)

}  // namespace gpuwhy
