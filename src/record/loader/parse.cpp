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
constexpr size_t kMostValues = 64;

using Requests = std::vector<LibraryRequest>;

struct ProcessLog {
  Requests requests;
  std::optional<std::string> visible_devices;
};

// "a/link/../b" is not "a/b", so ".." stays.
std::string without_dots(std::string path) {
  for (const std::string_view dots : {"/./", "//"}) {
    for (size_t at = path.find(dots); at != std::string::npos; at = path.find(dots, at)) {
      path.erase(at, dots.size() - 1);
    }
  }
  return path;
}

void apply(LoaderEvent event, std::string_view text, ProcessLog& log) {
  if (event == LoaderEvent::kVisibleDevices) {
    const size_t equals = text.find('=');
    log.visible_devices.reset();
    if (equals != std::string_view::npos) log.visible_devices = text.substr(equals + 1);
  }
  Requests& process = log.requests;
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

std::map<int, ProcessLog> by_process(std::string_view log) {
  std::map<int, ProcessLog> processes;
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
  process.back().was_last = true;
}

}  // namespace

LoaderLog parse_loader_log(std::string_view log) {
  Requests merged;
  std::vector<std::optional<std::string>> values;
  // The loader skips folders that it has found absent, so like searches agree only in where they ended.
  std::map<std::tuple<std::string, std::string, std::string>, size_t> positions;
  for (auto& [pid, process] : by_process(log)) {
    if (process.requests.empty()) continue;
    if (values.size() < kMostValues && std::ranges::count(values, process.visible_devices) == 0)
      values.push_back(process.visible_devices);
    mark_outcomes(process.requests);
    for (LibraryRequest& request : process.requests) {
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
  return {.requests = std::move(merged), .visible_devices = std::move(values)};
}

}  // namespace gpuwhy::record
