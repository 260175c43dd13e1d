#include "agent/audit/log.h"

#include <sys/resource.h>
#include <unistd.h>

#include "agent/audit/bare.h"

namespace gpuwhy::agent::audit {
namespace {

// A copy, since programs overwrite their environment's memory to change how ps shows them.
constinit Text session;
constinit Text file_path;
constinit Text entry;
constinit std::array<char, 4096> current_folder{};

BareFile open_in_session(const char* name) {
  return {file_path.clear().add(session.c_str()).add('/').add(name).c_str(),
          O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK};
}

Text& start_entry(wire::LoaderEvent event) {
  return entry.clear().add(static_cast<char>(event)).add_number(system_call(SYS_getpid)).add(' ');
}

bool file_limit_is_safe() {
  rlimit limit{};
  return system_call(SYS_getrlimit, RLIMIT_FSIZE, &limit) == 0 &&
         limit.rlim_cur >= wire::kLoaderLogLeastFileLimit;
}

void append_entry() {
  const BareFile log = open_in_session(wire::kLoaderLogName);
  if (!log) return;
  const long bytes = static_cast<long>(entry.size()) + 1;
  if (system_call(SYS_write, log.number(), entry.c_str(), bytes) != bytes) mark_gap(wire::kLoaderGapFull);
}

}  // namespace

bool find_session(char* const* environment) {
  const char* value = find_assignment(environment, wire::kSessionAssignment);
  if (value == nullptr) return false;
  while (*value++ != '=') {
  }
  return session.clear().add(value).size() > 0;
}

bool log_has_room() {
  const char* gap = wire::kLoaderGapFileLimit;
  if (file_limit_is_safe()) {
    const BareFile log = open_in_session(wire::kLoaderLogName);
    if (log && system_call(SYS_lseek, log.number(), 0, SEEK_END) < wire::kLoaderLogBytes) return true;
    gap = wire::kLoaderGapFull;
  }
  mark_gap(gap);
  return false;
}

void log_event(wire::LoaderEvent event, const char* text) {
  start_entry(event).add(text);
  append_entry();
}

void log_path(wire::LoaderEvent event, const char* path) {
  start_entry(event);
  if (*path != '/' && system_call(SYS_getcwd, current_folder.data(), current_folder.size()) > 0) {
    entry.add(current_folder.data()).add('/');
  }
  entry.add(path);
  append_entry();
}

void mark_gap(const char* marker_name) { const BareFile marker = open_in_session(marker_name); }

}  // namespace gpuwhy::agent::audit
