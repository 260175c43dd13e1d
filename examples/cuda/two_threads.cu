// Healthy: two threads launch kernels at once, each on a stream of its own.
// Build: nvcc -O2 -g two_threads.cu
#include <cstdio>
#include <thread>

__global__ void damp(float* values) {
  const int index = (blockIdx.x * blockDim.x) + threadIdx.x;
  values[index] = (values[index] * 0.5F) + 1.0F;
}

void damp_on_own_stream() {
  constexpr int kCount = 1 << 23;
  float* values = nullptr;
  cudaStream_t stream = nullptr;
  cudaMalloc(&values, kCount * sizeof(float));
  cudaStreamCreate(&stream);
  for (int pass = 0; pass < 60'000; ++pass) damp<<<kCount / 256, 256, 0, stream>>>(values);
  std::printf("%s\n", cudaGetErrorString(cudaStreamSynchronize(stream)));
}

int main() {
  std::thread other(damp_on_own_stream);
  damp_on_own_stream();
  other.join();
}
