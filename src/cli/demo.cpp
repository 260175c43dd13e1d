#include "cli/verbs.h"
namespace gpuwhy::cli {
int demo_verb(const DemoOptions&) { return 2; }
}  // namespace gpuwhy::cli
