// Hashes what some copies carry, to show that data went straight back up or that a generator repeats itself.
//
// A hash covers every byte, since one changed value makes a trip through the host necessary. So it is the
// copies that are sampled, within a small share of the run's time.
#pragma once

#include <deque>
#include <mutex>
#include <span>
#include <unordered_map>

#include "agent/common/channel_writer.h"
#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

struct HostData {
  const void* host = nullptr;
  uint64_t bytes = 0;
  uint32_t context = 0;
  wire::StringId site = 0;  // found when it is needed, if zero
};

class Contents {
 public:
  explicit Contents(ChannelWriter& channel);

  // The next downloads carry `inputs`, a hash from GeneratorInputs, as their status.
  static void note_generator(const wire::Record& launch, uint32_t inputs);
  // `blocking` says that the memory is certain to be there still.
  void note_upload(const HostData& data, bool blocking);
  void note_download(const HostData& data);
  // A download that does not block is hashed after a wait for its queue or its event.
  void expect_download(const HostData& data, cl_command_queue queue, cl_event event);
  void note_wait(cl_command_queue queue, std::span<const cl_event> events);

 private:
  struct Expected {
    wire::Record record;
    cl_command_queue queue = nullptr;
    cl_event event = nullptr;
  };

  void hash_download(const wire::Record& record, bool blocking);
  void hash(wire::Record record, bool blocking);

  ChannelWriter& channel_;
  std::mutex mutex_;
  static constexpr double kBudgetNs = 15e6;
  double budget_ns_ = kBudgetNs;
  uint64_t budget_time_ns_;
  bool resting_ = false;
  std::unordered_map<wire::StringId, uint64_t> hashed_by_site_;
  uint64_t bytes_over_budget_ = 0;
  std::deque<uint64_t> sizes_to_check_;  // of the uploads that could return a hashed download
  std::deque<Expected> expected_;
};

}  // namespace gpuwhy::agent::opencl
