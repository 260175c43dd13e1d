#include "record/loader/parse.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <tuple>

#include "wire/loader_log.h"

namespace gpuwhy::record {
namespace {

using wire::LoaderEvent;

constexpr size_t kMostRequests = 512;
constexpr size_t kMostTried = 256;

using Requests = std::vector<LibraryRequest>;

// "a/link/../b" is not "a/b", so ".." stays.
std::string without_dots(std::string path) {
  for (const std::string_view dots : {"/./", "//"}) {
    for (size_t at = path.find(dots); at != std::string::npos; at = path.find(dots, at)) {
      path.erase(at, dots.size() - 1);
    }
  }
  return path;
}

void apply(LoaderEvent event, std::string_view text, Requests& process) {
  if (event == LoaderEvent::kAsked) process.push_back({.name = std::string(text)});
  if (process.empty()) return;
  LibraryRequest& latest = process.back();
  const std::string path = without_dots(std::string(text));
  if (event == LoaderEvent::kAskedBy) latest.asked_by = path;
  if (event == LoaderEvent::kTried && latest.tried.size() < kMostTried) latest.tried.push_back(path);
  if (event == LoaderEvent::kMapped) {
    latest.loaded = path;
    // The loader expands $ORIGIN in a path without reporting a search.
    if (latest.tried.empty() || latest.tried.back() != path) latest.tried.push_back(path);
  }
  if (event == LoaderEvent::kAbandoned) {
    const auto request = std::ranges::find(process.rbegin(), process.rend(), path, &LibraryRequest::loaded);
    if (request != process.rend()) request->loaded.clear();
  }
}

std::map<int, Requests> requests_by_process(std::string_view log) {
  std::map<int, Requests> processes;
  for (size_t end = log.find('\0'); end != std::string_view::npos; end = log.find('\0')) {
    const std::string_view entry = log.substr(0, end);
    log.remove_prefix(end + 1);
    const size_t space = entry.find(' ');
    int pid = 0;
    if (space == std::string_view::npos || space == 0) continue;
    if (std::from_chars(&entry[1], &entry[space], pid).ptr != &entry[space]) continue;
    apply(static_cast<LoaderEvent>(entry[0]), entry.substr(space + 1), processes[pid]);
  }
  return processes;
}

void mark_outcomes(Requests& process) {
  std::map<std::string_view, bool> loaded_by_stem;
  for (const LibraryRequest& request : process) {
    loaded_by_stem[library_stem(request.name)] |= !request.loaded.empty();
  }
  for (LibraryRequest& request : process) {
    request.replaced = request.loaded.empty() && loaded_by_stem[library_stem(request.name)];
  }
  if (!process.empty()) process.back().was_last = true;
}

}  // namespace

std::vector<LibraryRequest> parse_loader_log(std::string_view log) {
  Requests merged;
  // The loader skips folders that it has found absent, so like searches agree only in where they ended.
  std::map<std::tuple<std::string, std::string, std::string>, size_t> positions;
  for (auto& [pid, process] : requests_by_process(log)) {
    mark_outcomes(process);
    for (LibraryRequest& request : process) {
      std::tuple key(request.name, request.loaded, request.tried.empty() ? "" : request.tried.back());
      if (const auto known = positions.find(key); known != positions.end()) {
        merged[known->second].replaced &= request.replaced;
        merged[known->second].was_last |= request.was_last;
      } else if (merged.size() < kMostRequests) {
        positions.emplace(std::move(key), merged.size());
        merged.push_back(std::move(request));
      }
    }
  }
  return merged;
}

}  // namespace gpuwhy::record
