#pragma once

#include <deque>
#include <map>

#include "model/contents.h"
#include "record/names.h"

namespace gpuwhy::record {

// Compares the hashes of copies: an upload's with those of the downloads just before it, and a generator's
// output with its earlier ones.
class ContentFolder {
 public:
  void add(const wire::Record& record);
  [[nodiscard]] Contents summarise(const Names& names) const;

 private:
  struct Launch {
    uint32_t correlation = 0;
    wire::StringId site = 0;
    uint32_t reads = 0;
  };
  // Launches are compared by their first read, by their second, and so on.
  struct OutputKey {
    wire::StringId kernel = 0;
    wire::StringId launch_site = 0;
    wire::StringId read_site = 0;
    uint32_t read = 0;
    uint64_t bytes = 0;

    auto operator<=>(const OutputKey&) const = default;
  };
  struct Output {
    uint64_t first_hash = 0;
    int32_t first_inputs = 0;
    uint64_t checked = 0;
    bool varies = false;
    bool inputs_vary = false;
    bool uniform = true;
  };
  struct Trips {
    uint64_t bytes = 0;
    uint64_t returned = 0;
  };

  void add_download(const wire::Record& download);
  void add_upload(const wire::Record& upload);
  void add_output(const wire::Record& download);

  std::deque<Launch> generator_launches_;
  std::map<OutputKey, Output> outputs_;
  std::deque<wire::Record> downloads_;
  std::map<wire::StringId, uint64_t> checked_;                        // downloads, by site
  std::map<std::pair<wire::StringId, wire::StringId>, Trips> trips_;  // by the sites down and up
};

}  // namespace gpuwhy::record
