// Launches a kernel that does nothing, as fast as the runtime allows: the worst case for a tracer.
#include <chrono>
#include <cstdio>
#include <cstdlib>

__global__ void nothing() {}

// Also called through ctypes, to put the same loop under torch.profiler.
extern "C" int time_launches(long launches) {
  nothing<<<1, 1>>>();
  cudaDeviceSynchronize();
  const auto start = std::chrono::steady_clock::now();
  for (long launch = 0; launch < launches; ++launch) nothing<<<1, 1>>>();
  if (const cudaError_t error = cudaDeviceSynchronize(); error != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("seconds: %.6f\n",
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return std::fflush(stdout);
}

int main(int argc, char** argv) { return time_launches(argc > 1 ? std::atol(argv[1]) : 1); }
