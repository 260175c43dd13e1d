// What the json_*.cpp files share. nlohmann/json is slow to compile, so nothing else includes it.
//
// Reading is lenient in the two ways that keep old files opening: unknown keys are ignored, and missing
// or null ones keep their defaults.
#pragma once

#include <limits>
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

// Throws unless the value is a number in that range.
void expect_number(const Json& json, double least, double most, bool whole);
// Throws the exception being handled again, with the key put before its place: "run.account.idle".
[[noreturn]] void rethrow_at(const char* key);

template <typename T>
void check_range(const Json& json, const T& /*field*/) {
  // Far above any count of bytes or seconds, and low enough that no sum or product of them overflows.
  constexpr double kLargest = 1e30;
  if constexpr (std::is_floating_point_v<T>) {
    expect_number(json, -kLargest, kLargest, false);
  } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    expect_number(json, static_cast<double>(std::numeric_limits<T>::min()),
                  static_cast<double>(std::numeric_limits<T>::max()), true);
  }
}

template <typename T>
void check_range(const Json& json, const std::optional<T>& /*field*/) {
  check_range(json, T{});
}

// Null for a key that is missing or null. JSON has null for a number that is not finite, too.
const Json* find_field(const Json& json, const char* key);

template <typename T>
void read_field(const Json& json, const char* key, T& field) try {
  if (const Json* found = find_field(json, key)) {
    check_range(*found, field);
    found->get_to(field);
  }
} catch (const std::exception&) {
  rethrow_at(key);
}

// The message of a parser's exception, fit to show.
std::string json_complaint(const std::exception& error);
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
