// Launches kernels of every kind of linkage. With the fake runtime, each launch marks the line that was
// announced.
#ifdef WITH_THRUST
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#endif

extern "C" void announce(int line);

__global__ void plain(float*) {}
static __global__ void file_static(float*) {}
extern "C" __global__ void unmangled(float*) {}
template <typename Value>
__global__ void templated(Value*) {}
namespace solver {
__global__ void nested(float*) {}
}  // namespace solver
namespace {
__global__ void anonymous(float*) {}
}  // namespace

__attribute__((noinline)) int step(float* data) {
  announce(__LINE__), plain<<<1, 1>>>(data);
  announce(__LINE__), file_static<<<1, 1>>>(data);
  announce(__LINE__), unmangled<<<1, 1>>>(data);
  announce(__LINE__), templated<<<1, 1>>>(data);
  announce(__LINE__), solver::nested<<<1, 1>>>(data);
  announce(__LINE__), anonymous<<<1, 1>>>(data);
  announce(__LINE__), cudaLaunchKernel(plain, 1, 1, nullptr);
  // The last call enters the real runtime, which then loads the fake driver.
#ifdef WITH_THRUST
  try {
    announce(__LINE__), thrust::fill_n(thrust::device, data, 8, 1.0F);
  } catch (const std::exception&) {
    // There is no device.
  }
#else
  announce(__LINE__), cudaDeviceSynchronize();
#endif
  return 0;
}

int main() {
  static float data[8];
  return step(data) == 0 ? 0 : 1;
}
