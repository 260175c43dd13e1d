#include "record/site_resolver.h"

#include <charconv>
#include <filesystem>

#include "model/text.h"
#include "os/clock.h"
#include "record/sites/native_module.h"
#include "record/sites/user_frame.h"
#include "wire/site.h"

namespace gpuwhy::record {
namespace {

constexpr size_t kMaxResolvedBytes = 8U << 20U;
constexpr size_t kMaxOpenModules = 32;
constexpr size_t kMaxPathBytes = 4096;
constexpr size_t kMaxFunctionBytes = 300;

// Zero unless the whole field is a number.
template <typename Number>
Number number(std::string_view field, int base) {
  Number value = 0;
  return std::from_chars(field.begin(), field.end(), value, base).ptr == field.end() ? value : 0;
}

// Folding "link/.." without asking the file system would name another file.
std::string tidy_path(const std::string& file) {
  if (!file.starts_with('/')) return file;
  if (file.find("/../") == std::string::npos) return std::filesystem::path(file).lexically_normal();
  std::error_code error;
  const std::filesystem::path real = std::filesystem::weakly_canonical(file, error);
  return error ? file : real.string();
}

}  // namespace

SiteResolver::SiteResolver() : made_ns_(os::now_ns()) {}
SiteResolver::~SiteResolver() = default;

Location SiteResolver::resolve(std::string_view site) {
  if (const auto found = resolved_.find(site); found != resolved_.end()) return found->second;
  Location where = locate(site);
  where.file = tidy_path(where.file);
  // A relative name would be read from our folder, which need not be the program's.
  if (where.file.starts_with('/')) where.source = sources_.line(where.file, where.line);
  where.file = printable(where.file, kMaxPathBytes);
  where.function = printable(where.function, kMaxFunctionBytes);

  resolved_bytes_ +=
      site.size() + sizeof(where) + where.file.size() + where.function.size() + where.source.size();
  if (resolved_bytes_ > kMaxResolvedBytes) {
    resolved_.clear();
    resolved_bytes_ = 0;
  }
  resolved_.emplace(site, where);
  return where;
}

void SiteResolver::prepare(std::string_view site) {
  constexpr uint64_t kAllowanceNs = 100'000'000;
  constexpr uint64_t kWallPerPreparing = 20;
  const uint64_t start_ns = os::now_ns();
  if (preparing_ns_ > kAllowanceNs + ((start_ns - made_ns_) / kWallPerPreparing)) return;
  resolve(site);
  preparing_ns_ += os::now_ns() - start_ns;
}

Location SiteResolver::locate(std::string_view site) {
  const std::vector<std::string_view> fields = text::split(site, wire::kSiteSeparator);
  if (site.starts_with(wire::kPythonSite) && fields.size() == 4) {
    return {.file = std::string(fields[1]),
            .line = std::max(0, number<int>(fields[3], 10)),
            .function = std::string(fields[2])};
  }
  if (!site.starts_with(wire::kNativeSite)) return {};
  std::vector<NativeFrame> stack;
  std::string_view path;
  for (size_t at = 1; at + 1 < fields.size(); at += 2) {
    if (!fields[at].empty()) path = fields[at];
    const auto address = number<uint64_t>(fields[at + 1], 16);
    if (path.empty() || address == 0) break;
    const std::vector<NativeFrame> frames = module(path).frames(address);
    stack.insert(stack.end(), frames.begin(), frames.end());
    // Each further frame may mean reading another unit's debug information.
    if (Location where = user_frame(stack); where.line > 0) return where;
  }
  return user_frame(stack);
}

NativeModule& SiteResolver::module(std::string_view path) {
  if (const auto found = modules_.find(path); found != modules_.end()) return *found->second;
  if (modules_.size() == kMaxOpenModules) modules_.clear();
  return *modules_.emplace(path, std::make_unique<NativeModule>(std::string(path))).first->second;
}

}  // namespace gpuwhy::record
