#pragma once

namespace gpuwhy::agent::audit {

// Starts this process again, with our module taken out of LD_AUDIT. That is invisible only while the loader
// is still mapping the program's first libraries, when none of the program's code has run.
// Returns if it can't be done.
void restart_without_audit(char** arguments, char** environment);

}  // namespace gpuwhy::agent::audit
