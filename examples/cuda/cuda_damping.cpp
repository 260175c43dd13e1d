// Damps a vector on the GPU, well or in one of four slow ways:
//   cuda_damping healthy|sync-in-loop|tiny-kernels|pageable-transfers|host-bound
// It loads the driver at run time and carries its kernel as PTX, so it builds and runs with no toolkit.
#include <cuda.h>
#include <dlfcn.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

// values[i] = values[i] * 0.5 + 1
constexpr const char* kPtx = R"(
.version 6.0
.target sm_50
.address_size 64
.visible .entry damp(.param .u64 values) {
  .reg .b32 %block, %width, %thread, %index;
  .reg .b64 %base, %address;
  .reg .f32 %value;
  ld.param.u64 %base, [values];
  mov.u32 %block, %ctaid.x;
  mov.u32 %width, %ntid.x;
  mov.u32 %thread, %tid.x;
  mad.lo.u32 %index, %block, %width, %thread;
  mad.wide.u32 %address, %index, 4, %base;
  ld.f32 %value, [%address];
  fma.rn.f32 %value, %value, 0f3F000000, 0f3F800000;
  st.f32 [%address], %value;
  ret;
})";

constexpr unsigned kBlock = 256;
constexpr unsigned kMillion = 1U << 20U;
constexpr unsigned kValues = 64 * kMillion;

void* driver = nullptr;
CUfunction damp = nullptr;
CUdeviceptr values = 0;

template <typename Function>
Function* find(const char* name) {
  return reinterpret_cast<Function*>(dlsym(driver, name));
}

void check(CUresult result, const char* name) {
  if (result == CUDA_SUCCESS) return;
  std::fprintf(stderr, "%s failed with error %d\n", name, result);
  std::exit(1);
}

// NOLINTBEGIN(*-macro-usage): cuda.h renames most calls by macros, and the symbol is what they expand to
#define SYMBOL(function) #function
#define CU(function, ...)                                                         \
  {                                                                               \
    static const auto call = find<decltype(function)>(SYMBOL(function));          \
    check(call == nullptr ? CUDA_ERROR_NOT_FOUND : call(__VA_ARGS__), #function); \
  }
#define LAUNCH(count) \
  CU(cuLaunchKernel, damp, (count) / kBlock, 1, 1, kBlock, 1, 1, 0, nullptr, arguments.data(), nullptr)
// NOLINTEND(*-macro-usage)

std::array<void*, 1> arguments{&values};

void healthy() {
  for (int pass = 0; pass < 4000; ++pass) LAUNCH(kValues)
}

void sync_in_loop() {
  float first = 0;
  for (int pass = 0; pass < 60'000; ++pass) {
    LAUNCH(4 * kMillion)
    CU(cuMemcpyDtoH, &first, values, sizeof(first))  // blame: sync-in-loop
  }
}

void tiny_kernels() {
  for (int pass = 0; pass < 500'000; ++pass) {
    LAUNCH(kBlock)  // blame: tiny-kernels
  }
}

void pageable_transfers() {
  const std::vector<float> input(kValues / 4, 1);
  for (int pass = 0; pass < 100; ++pass) {
    CU(cuMemcpyHtoD, values, input.data(), input.size() * sizeof(float))  // blame: pageable-transfers
    LAUNCH(kValues)
  }
}

void host_bound() {
  for (int pass = 0; pass < 200; ++pass) {
    float start = 0;
    for (int term = 0; term < 500'000; ++term) start = std::cos(start);
    CU(cuMemcpyHtoD, values, &start, sizeof(start))  // blame: host-bound
    LAUNCH(kValues)
  }
}

void set_up() {
  CUcontext context = nullptr;
  CUmodule module = nullptr;
  CU(cuInit, 0)
  CU(cuDevicePrimaryCtxRetain, &context, 0)
  CU(cuCtxSetCurrent, context)
  CU(cuModuleLoadData, &module, kPtx)
  CU(cuModuleGetFunction, &damp, module, "damp")
  CU(cuMemAlloc, &values, kValues * sizeof(float))
  CU(cuMemsetD32, values, 0, kValues)
}

struct Way {
  std::string_view name;
  void (*run)();
};
constexpr std::array<Way, 5> kWays{{{"healthy", healthy},
                                    {"sync-in-loop", sync_in_loop},
                                    {"tiny-kernels", tiny_kernels},
                                    {"pageable-transfers", pageable_transfers},
                                    {"host-bound", host_bound}}};

}  // namespace

int main(int argc, char** argv) {
  for (const Way& way : kWays) {
    if (argc != 2 || way.name != argv[1]) continue;
    driver = dlopen("libcuda.so.1", RTLD_NOW);
    check(driver == nullptr ? CUDA_ERROR_NOT_FOUND : CUDA_SUCCESS, "loading libcuda.so.1");
    set_up();
    way.run();
    float first = 0;
    CU(cuMemcpyDtoH, &first, values, sizeof(first))
    std::printf("the first value is %.2f\n", static_cast<double>(first));
    return 0;
  }
  std::fputs("usage: cuda_damping healthy|sync-in-loop|tiny-kernels|pageable-transfers|host-bound\n", stderr);
  return 2;
}
