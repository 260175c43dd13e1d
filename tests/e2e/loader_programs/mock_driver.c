// The start of a driver for one GPU. As the real one does, it loads the injected library before it looks at
// CUDA_VISIBLE_DEVICES. It has no version, so that no real CUPTI is set to work on it.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

enum { kNoDevice = 100 };

static int status = kNoDevice;

int cuInit(unsigned flags) {
  const char* path = getenv("CUDA_INJECTION64_PATH");
  void* injected = path == NULL ? NULL : dlopen(path, RTLD_NOW);
  int (*start)(void) = injected == NULL ? NULL : dlsym(injected, "InitializeInjection");
  if (start != NULL) start();
  const char* visible = getenv("CUDA_VISIBLE_DEVICES");
  if (flags == 0 && (visible == NULL || visible[0] == '0')) status = 0;
  return status;
}

int cuDeviceGetCount(int* count) {
  *count = 1;
  return status;
}

int cuDeviceGetName(char* name, int size, int device) {
  return snprintf(name, size, "Mock GPU %d", device) < 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  *value = 1;
  return attribute < 0 || device != 0;
}
