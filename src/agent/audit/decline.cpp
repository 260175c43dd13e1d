// The module that 32-bit programs get. Their loader would complain of a 64-bit one in the program's own
// output, but drops one that answers 0 without a word.
extern "C" __attribute__((visibility("default"))) unsigned la_version(unsigned /*version*/) { return 0; }
