#include "os/library_search.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace gpuwhy::os {
namespace {

constexpr const char* kCachePath = "/etc/ld.so.cache";
constexpr uint64_t kMostCacheBytes = 16U << 20U;

// Distributions differ in which of these they search.
constexpr std::array kSystemFolders{"/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64",
                                    "/usr/lib"};

uint32_t word_at(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

std::string_view string_at(std::string_view bytes, size_t offset) {
  if (offset >= bytes.size()) return {};
  const size_t end = bytes.find('\0', offset);
  return end == std::string_view::npos ? std::string_view() : bytes.substr(offset, end - offset);
}

}  // namespace

std::vector<std::string> paths_in_loader_cache(std::string_view cache, std::string_view name) {
  constexpr std::string_view kMagic = "glibc-ld.so.cache1.1";
  constexpr size_t kHeaderBytes = 48;
  constexpr size_t kEntryBytes = 24;  // flags, then the offsets of the name and the path
  // Before glibc 2.32, a table in an older format comes first.
  cache.remove_prefix(std::min(cache.find(kMagic), cache.size()));
  if (cache.size() < kHeaderBytes) return {};

  std::vector<std::string> paths;
  const size_t entries =
      std::min<size_t>(word_at(cache, kMagic.size()), (cache.size() - kHeaderBytes) / kEntryBytes);
  for (size_t index = 0; index < entries; ++index) {
    const size_t entry = kHeaderBytes + (index * kEntryBytes);
    if (string_at(cache, word_at(cache, entry + 4)) != name) continue;
    if (const auto path = string_at(cache, word_at(cache, entry + 8)); !path.empty())
      paths.emplace_back(path);
  }
  return paths;
}

std::vector<std::string> library_candidates(const FileSystem& files, const Environment& environment,
                                            const std::string& name) {
  std::vector<std::string> paths;
  const auto add = [&](const std::string& path) {
    if (std::ranges::find(paths, path) == paths.end()) paths.push_back(path);
  };
  const std::string listed = environment.get("LD_LIBRARY_PATH").value_or("");
  for (size_t start = 0; !listed.empty() && start <= listed.size();) {
    const size_t end = std::min(listed.find_first_of(":;", start), listed.size());
    // An empty entry means the current folder.
    const std::string folder = end == start ? "." : listed.substr(start, end - start);
    add((folder.starts_with('/') ? folder : files.resolve(folder)) + "/" + name);
    start = end + 1;
  }
  const uint64_t cache_bytes = std::min(files.status(kCachePath).bytes, kMostCacheBytes);
  std::ranges::for_each(paths_in_loader_cache(files.read(kCachePath, 0, cache_bytes).value_or(""), name),
                        add);
  for (const std::string folder : kSystemFolders) {
    if (files.exists(folder)) add((folder + "/").append(name));
  }
  return paths;
}

}  // namespace gpuwhy::os
