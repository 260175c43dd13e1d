// Marks its own line from every shape of code.
#include <algorithm>
#include <functional>
#include <thread>
#include <vector>

extern "C" int mark(int number);

namespace solver {

// Each call's result is used, or the optimiser would jump to mark() and leave no frame.
[[gnu::always_inline]] inline int inlined() { return mark(__LINE__) + 1; }
[[gnu::noinline]] int outlined() { return mark(__LINE__) + 2; }

template <typename Value>
struct Grid {
  [[nodiscard]] Value step() const { return mark(__LINE__) + offset; }
  Value offset = 3;
};

}  // namespace solver

int main() {
  int sum = mark(__LINE__) + solver::inlined() + solver::outlined() + solver::Grid<int>().step();
  std::thread([&] { sum += mark(__LINE__); }).join();
  // The calls are made by the standard library's code.
  const std::function<int(int)> indirect = mark;
  sum += indirect(__LINE__);
  std::vector<int> lines{__LINE__ + 1};
  std::ranges::transform(lines, lines.begin(), mark);
  // One stack over and over, then another that differs only in its outer part.
  for (int turn = 0; turn < 100; ++turn) {
    sum += indirect(__LINE__);
    sum += indirect(__LINE__);
  }
  return sum == 6 ? 0 : 1;
}
