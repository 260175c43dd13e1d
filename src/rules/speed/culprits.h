#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/finding.h"
#include "model/text.h"

namespace gpuwhy::rules {

// The lines that share a cost. One cause is one finding: it points at the costliest line and names the next
// few.
template <typename Row>
class Culprits {
 public:
  void add(const Row& row, double seconds) {
    if (seconds <= 0) return;
    seconds_ += seconds;
    const auto place =
        std::ranges::find_if(rows_, [seconds](const Entry& entry) { return entry.seconds < seconds; });
    rows_.insert(place, {&row, seconds});
  }

  [[nodiscard]] double seconds() const { return seconds_; }
  [[nodiscard]] const Row& worst() const { return *rows_.front().row; }
  [[nodiscard]] double worst_seconds() const { return rows_.front().seconds; }

  [[nodiscard]] double sum(double Row::* field) const {
    double total = 0;
    for (const Entry& entry : rows_) total += entry.row->*field;
    return total;
  }

  void name_the_rest(Finding& finding) const {
    constexpr size_t kMostNamed = 3;
    constexpr double kLeastNamedShare = 0.1;
    std::vector<std::string> others;
    for (const Entry& entry : rows_) {
      if (entry.row->where == worst().where || !entry.row->where.known() ||
          entry.seconds < kLeastNamedShare * seconds_)
        continue;
      if (others.size() < kMostNamed)
        others.push_back(text::format("{} ({})", describe(entry.row->where), text::duration(entry.seconds)));
    }
    if (!others.empty()) finding.evidence.push_back("also at " + text::join(others, ", "));
  }

 private:
  struct Entry {
    const Row* row;
    double seconds;
  };

  std::vector<Entry> rows_;
  double seconds_ = 0;
};

}  // namespace gpuwhy::rules
