#include "model/saved.h"

#include "model/encoding.h"
#include "model/json_support.h"
#include "model/text.h"

namespace gpuwhy {
namespace {

constexpr int kMostDepth = 32;
// Objects keep their order, at the price of a linear search for each key.
constexpr size_t kMostKeys = 2000;
// A value of two bytes in the file can take hundreds in memory.
constexpr size_t kMostValues = 2'000'000;

template <typename T>
std::string versioned_text(const char* key, int version, const T& value, int indent) {
  Json json{{key, version}};
  json.update(Json(value));
  // Paths and arguments need not be UTF-8.
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

// People copy reports out of issues and chats with the Markdown around them.
std::string_view without_fence(std::string_view content) {
  constexpr std::string_view kFence = "```";
  const std::string_view trimmed = text::trim(content);
  if (!trimmed.starts_with(kFence)) return content;
  // From the end of the first line, so that errors keep their line numbers.
  content = trimmed.substr(std::min(trimmed.size(), trimmed.find('\n')));
  if (content.ends_with(kFence)) content.remove_suffix(kFence.size());
  return content;
}

// Checked before parsing, which would otherwise spend stack or time on them.
void refuse_extremes(std::string_view text) {
  std::vector<size_t> keys{0};
  size_t values = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (in_string) {
      at += letter == '\\' ? 1 : 0;
      in_string = letter != '"';
    } else if (letter == '"') {
      in_string = true;
    } else if (letter == '{' || letter == '[') {
      keys.push_back(0);
      if (keys.size() > kMostDepth + 1)
        throw UnreadableError(text::format("it is nested more than {} deep", kMostDepth));
    } else if ((letter == '}' || letter == ']') && keys.size() > 1) {
      keys.pop_back();
    } else if (letter == ',' && ++values > kMostValues) {
      throw UnreadableError(text::format("it holds more than {} values", text::count(kMostValues)));
    } else if (letter == ':' && ++keys.back() > kMostKeys) {
      throw UnreadableError(text::format("an object in it has more than {} keys", kMostKeys));
    }
  }
}

template <typename T>
T read_versioned(const Json& json, const char* key, int newest, const char* required_key) {
  const Json& version = json.at(key);
  if (!version.is_number() || version < 1)
    throw UnreadableError(text::format("its \"{}\" is not a version number", key));
  if (version > newest) {
    throw UnreadableError(text::format("it is in format {}, from a newer gpuwhy; this one reads up to {}",
                                       version.dump(), newest));
  }
  if (find_field(json, required_key) == nullptr)
    throw UnreadableError(text::format("it has no \"{}\"", required_key));
  return json.get<T>();
}

}  // namespace

GPUWHY_JSON_FIELDS(Recording, machine, run)

std::string to_json_text(const Report& report) { return versioned_text("schema", kReportSchema, report, 2); }

std::string to_json_text(const Recording& recording) {
  return versioned_text("recording", kRecordingFormat, recording, 1);
}

std::variant<Report, Recording> parse_saved(std::string_view bytes) {
  const std::string decoded = to_utf8(bytes);
  const std::string_view text = without_fence(decoded);
  if (text::trim(text).empty()) throw UnreadableError("it is empty");
  refuse_extremes(text);
  try {
    const Json json = Json::parse(text);
    if (json.contains("recording"))
      return read_versioned<Recording>(json, "recording", kRecordingFormat, "run");
    if (json.contains("schema")) return read_versioned<Report>(json, "schema", kReportSchema, "verdict");
  } catch (const Json::parse_error& error) {
    const bool cut_short = error.byte > text.find_last_not_of(" \t\r\n") + 1;
    throw UnreadableError((cut_short ? "it is cut short: " : "it is not JSON: ") + json_complaint(error));
  } catch (const std::exception& error) {
    throw UnreadableError(json_complaint(error));
  }
  throw UnreadableError("it is JSON, but neither a report nor a recording of gpuwhy's");
}

}  // namespace gpuwhy
