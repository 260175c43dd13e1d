// The LD_AUDIT module, which logs the loader's searches for GPU libraries. See rtld-audit(7).
//
// It is the only way to see a load that fails. Wrapping dlopen would break the caller's $ORIGIN, any preload
// aborts an AddressSanitizer program, and LD_DEBUG keeps a descriptor that the program may reuse.
// It asks to see no symbol bindings, so calls between libraries run at full speed.
#include <link.h>

#include <algorithm>

#include "agent/audit/bare.h"
#include "agent/audit/live_environment.h"
#include "agent/audit/log.h"
#include "agent/audit/static_tls.h"
#include "agent/audit/step_aside.h"

namespace gpuwhy::agent::audit {
namespace {

using wire::LoaderEvent;

// What glibc offers from 2.35 on. Before that, any auditor slows calls between libraries many times over.
constexpr unsigned kInterfaceVersion = 2;

char** arguments = nullptr;
char** environment = nullptr;
bool in_session = false;
bool starting = true;    // the program's first libraries are still being mapped
bool adding = false;     // a load is under way
bool logging = false;    // the search under way is for a watched library
bool has_asked = false;  // for any watched library

// glibc gives constructors the arguments of main.
__attribute__((constructor)) void start(int /*count*/, char** given_arguments, char** given_environment) {
  arguments = given_arguments;
  environment = given_environment;
  in_session = find_session(environment);
}

bool is_watched(const char* path) {
  const char* const name = base_name(path);
  return std::ranges::any_of(wire::kWatchedLibraries,
                             [&](const char* prefix) { return starts_with(name, prefix); });
}

// The loader's cookie for an object is its link_map, unless an auditor changes it.
const char* name_of(const uintptr_t* cookie) { return reinterpret_cast<const link_map*>(*cookie)->l_name; }

// Scripts set the variable themselves, and frameworks act on it without ever starting the driver.
void log_visible_devices() {
  const char* const assignment = find_assignment(starting ? environment : live_environment(environment),
                                                 wire::kVisibleDevicesAssignment);
  log_event(LoaderEvent::kVisibleDevices, assignment == nullptr ? "" : assignment);
}

void on_request(const char* name, const char* asker) {
  // What our own agents look for, and the CUPTI that they load, says nothing about the program.
  const bool ours = starts_with(base_name(asker), "libgpuwhy") || starts_with(base_name(asker), "libcupti");
  logging = in_session && is_watched(name) && !ours && log_has_room();
  if (!logging) return;
  has_asked = true;
  log_visible_devices();
  log_event(LoaderEvent::kAsked, name);
  log_event(LoaderEvent::kAskedBy, asker);
  // The loader reports no search for a path.
  if (base_name(name) != name) log_path(LoaderEvent::kTried, name);
}

void on_mapped(const link_map& object) {
  if (starting) look_for_c_library(object);
  if (starting && !static_tls_still_fits(object)) {
    starting = false;
    if (in_session) mark_gap(wire::kLoaderGapStaticTls);
    restart_without_audit(arguments, environment);
  }
  if (logging) log_path(LoaderEvent::kMapped, object.l_name);
  logging = false;
}

}  // namespace

// NOLINTBEGIN(*-inconsistent-declaration-parameter-name, *-non-const-parameter): <link.h> declares these
#pragma GCC visibility push(default)
extern "C" {

unsigned la_version(unsigned offered) { return offered >= kInterfaceVersion ? kInterfaceVersion : 0; }

char* la_objsearch(const char* name, uintptr_t* asker, unsigned stage) {
  if (stage == LA_SER_ORIG) {
    on_request(name, name_of(asker));
  } else if (logging) {
    log_path(LoaderEvent::kTried, name);
  }
  return const_cast<char*>(name);
}

unsigned la_objopen(link_map* object, Lmid_t /*name_space*/, uintptr_t* /*cookie*/) {
  on_mapped(*object);
  return 0;
}

void la_activity(uintptr_t* /*cookie*/, unsigned activity) {
  adding = activity == LA_ACT_ADD;
  if (!adding) starting = false;
}

unsigned la_objclose(uintptr_t* cookie) {
  if (adding && in_session && is_watched(name_of(cookie)) && log_has_room()) {
    log_path(LoaderEvent::kAbandoned, name_of(cookie));
  }
  // The program itself is closed as it exits.
  if (has_asked && *name_of(cookie) == '\0' && log_has_room()) log_visible_devices();
  return 0;
}
}
#pragma GCC visibility pop
// NOLINTEND(*-inconsistent-declaration-parameter-name, *-non-const-parameter)

}  // namespace gpuwhy::agent::audit
