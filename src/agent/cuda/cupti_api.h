// The part of CUPTI that we use, loaded at run time.
#pragma once

#include <cupti.h>

#include <string>

namespace gpuwhy::agent::cuda {

// The releases whose record layouts activity.cpp knows.
inline constexpr int kOldestCuptiMajor = 12;
inline constexpr int kNewestCuptiMajor = 13;

struct CuptiApi {
  void* library = nullptr;
  std::string path;
  decltype(&cuptiGetVersion) get_version = nullptr;
  decltype(&cuptiGetResultString) result_string = nullptr;
  decltype(&cuptiGetTimestamp) timestamp = nullptr;
  decltype(&cuptiGetCallbackName) callback_name = nullptr;
  decltype(&cuptiSubscribe) subscribe = nullptr;
  decltype(&cuptiUnsubscribe) unsubscribe = nullptr;
  decltype(&cuptiEnableCallback) enable_callback = nullptr;
  decltype(&cuptiActivityRegisterCallbacks) register_buffers = nullptr;
  decltype(&cuptiActivityEnable) enable_activity = nullptr;
  decltype(&cuptiActivityDisable) disable_activity = nullptr;
  decltype(&cuptiActivityFlushAll) flush = nullptr;
  decltype(&cuptiActivityGetNextRecord) next_record = nullptr;
  decltype(&cuptiActivityGetNumDroppedRecords) dropped_records = nullptr;

  // Takes the copy that the process already has, else the best one on disk. Returns why not, or nothing.
  std::string load(int driver_major);
  [[nodiscard]] std::string describe(CUptiResult result) const;
};

}  // namespace gpuwhy::agent::cuda
