#include "rules/rule.h"
namespace gpuwhy::rules {
std::vector<Rule> setup_rules() { return {}; }
}  // namespace gpuwhy::rules
