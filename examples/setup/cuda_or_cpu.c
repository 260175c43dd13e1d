// Fills an array on the GPU if there is one, and otherwise on the CPU. As frameworks do, it loads the driver
// at run time, and keeps the reason for falling back to itself.
#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { kCount = 1 << 20, kValue = 7 };

// Each of the driver's functions returns 0 for success.
static bool fill_on_gpu(uint32_t* values) {
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == NULL) return false;
  int (*init)(unsigned) = dlsym(driver, "cuInit");
  if (init == NULL || init(0) != 0) return false;  // blame: devices-hidden

  int (*retain_context)(void**, int) = dlsym(driver, "cuDevicePrimaryCtxRetain");
  int (*use_context)(void*) = dlsym(driver, "cuCtxSetCurrent");
  int (*allocate)(uint64_t*, size_t) = dlsym(driver, "cuMemAlloc_v2");
  int (*fill)(uint64_t, unsigned, size_t) = dlsym(driver, "cuMemsetD32_v2");
  int (*download)(void*, uint64_t, size_t) = dlsym(driver, "cuMemcpyDtoH_v2");
  if (!retain_context || !use_context || !allocate || !fill || !download) return false;
  void* context = NULL;
  uint64_t on_gpu = 0;
  const size_t bytes = kCount * sizeof *values;
  if (retain_context(&context, 0) != 0 || use_context(context) != 0 || allocate(&on_gpu, bytes) != 0)
    return false;
  return (bool)(fill(on_gpu, kValue, kCount) == 0 && download(values, on_gpu, bytes) == 0);
}

int main(void) {
  uint32_t* values = calloc(kCount, sizeof *values);
  if (values == NULL) return EXIT_FAILURE;
  const bool used_gpu = fill_on_gpu(values);
  if (!used_gpu) {
    for (int index = 0; index < kCount; ++index) values[index] = kValue;
  }
  unsigned long sum = 0;
  for (int index = 0; index < kCount; ++index) sum += values[index];
  printf("sum %lu, on the %s\n", sum, (int)used_gpu ? "GPU" : "CPU");
  free(values);
  return EXIT_SUCCESS;
}
