// With any auditor, the loader sizes static TLS before it has seen the program's libraries, which must then
// fit in the small reserve meant for dlopen. jemalloc and the sanitizers don't, and the program can't start.
//
// Enlarging the reserve through GLIBC_TUNABLES was rejected: it comes out of every thread's stack, so that
// small stacks can no longer be made, and no one size suits both those and ThreadSanitizer.
#pragma once

#include <link.h>

namespace gpuwhy::agent::audit {

// Call for the program, then for each library that it starts with. False once they take so much of the
// reserve that the program could notice.
bool static_tls_still_fits(const link_map& object);

}  // namespace gpuwhy::agent::audit
