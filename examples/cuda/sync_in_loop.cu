// Damps a vector, and checks after every pass whether it has settled. With --fixed, every 500th pass checks.
// Build: nvcc -O2 -g -cudart static sync_in_loop.cu
#include <cstdio>
#include <cstring>

__global__ void damp(float* values, int count) {
  const int index = (blockIdx.x * blockDim.x) + threadIdx.x;
  if (index < count) values[index] = (values[index] * 0.99999F) + 1.0F;
}

int main(int argc, char** argv) {
  const int period = argc > 1 && std::strcmp(argv[1], "--fixed") == 0 ? 500 : 1;
  constexpr int kCount = 1 << 22;
  float* values = nullptr;
  if (const cudaError_t error = cudaMalloc(&values, kCount * sizeof(float)); error != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  cudaMemset(values, 0, kCount * sizeof(float));
  float first = 0;
  for (int pass = 1; pass <= 80'000 && first < 99'999; ++pass) {
    damp<<<kCount / 256, 256>>>(values, kCount);
    if (pass % period != 0) continue;
    cudaMemcpy(&first, values, sizeof(first), cudaMemcpyDeviceToHost);  // blame: sync-in-loop
  }
  std::printf("%.0f\n", first);
  return cudaFree(values);
}
