// Appends to the loader log. See wire/loader_log.h.
#pragma once

#include "wire/loader_log.h"

namespace gpuwhy::agent::audit {

// False when the environment names no session, and then nothing else here may be called.
bool find_session(char* const* environment);

// Whether another request may be logged. When it may not, a marker says why.
bool log_has_room();
void log_event(wire::LoaderEvent event, const char* text);
// As log_event, for a path that may be relative to the current folder.
void log_path(wire::LoaderEvent event, const char* path);
void mark_gap(const char* marker_name);

}  // namespace gpuwhy::agent::audit
