// OpenCL's types, and helpers for its queries. Nothing here is linked: all calls go through a table.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300  // NOLINT(*-macro-usage)
#include <CL/cl_icd.h>

#include <cstring>
#include <string>

namespace gpuwhy::agent::opencl {

using Api = cl_icd_dispatch;

// The answer of a clGet...Info function, or zero.
template <typename T, typename Query, typename... Args>
T query(Query function, Args... args) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers
  return function(args..., sizeof(T), &value, nullptr) == CL_SUCCESS ? value : T{};
}

template <typename Query, typename... Args>
std::string query_text(Query function, Args... args) {
  size_t size = 0;
  if (function(args..., 0, nullptr, &size) != CL_SUCCESS || size == 0) return {};
  std::string text(size, '\0');
  if (function(args..., size, text.data(), nullptr) != CL_SUCCESS) return {};
  text.resize(std::strlen(text.c_str()));
  return text;
}

// Answers a query as a driver would.
inline cl_int answer(const void* data, size_t size, size_t room, void* value, size_t* size_out) {
  if (value != nullptr && room < size) return CL_INVALID_VALUE;
  if (value != nullptr && size > 0) std::memcpy(value, data, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

}  // namespace gpuwhy::agent::opencl
