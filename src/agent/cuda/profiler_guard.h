// CUPTI serves one client a process, so our subscription would blind the program's own profiler. The guard
// notices the profiler's first call into CUPTI, and lets us leave before that call goes on.
//
// It rewrites a few entries of CUPTI's symbol table, for dlsym and for bindings yet to be made, and the
// bindings that libraries have already made. Two other ways were rejected: LD_PRELOAD aborts programs built
// with AddressSanitizer, and an auditor's la_symbind is not safe before glibc 2.35.
#pragma once

namespace gpuwhy::agent::cuda {

// `step_aside` runs on the program's thread, before each such call. False when the guard could not be set.
bool guard_cupti(void* library, void (*step_aside)());

// Whether the executable itself links CUPTI. Such a program may have begun to use it before we were loaded.
bool program_links_cupti();

}  // namespace gpuwhy::agent::cuda
