// NVML for one GPU. MOCK_NVML says how it behaves. Where it has a user, that is the process in MOCK_NVML_PID.
#include <nvml.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int behaves(const char* way) {
  const char* chosen = getenv("MOCK_NVML");
  return chosen != NULL && strcmp(chosen, way) == 0;
}

static unsigned user(void) {
  const char* pid = getenv("MOCK_NVML_PID");
  return pid == NULL ? 0 : (unsigned)strtoul(pid, NULL, 10);
}

nvmlReturn_t nvmlInit_v2(void) {
  if (behaves("crashes")) abort();
  if (behaves("hangs")) pause();
  return behaves("fails") ? NVML_ERROR_LIB_RM_VERSION_MISMATCH : NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* deviceCount) {
  *deviceCount = 1;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device) {
  *device = NULL;
  return index == 0 ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* utilization) {
  (void)device;
  utilization->gpu = behaves("busy") || behaves("busy-without-samples") ? 90 : 0;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v3(nvmlDevice_t device, unsigned* infoCount,
                                                     nvmlProcessInfo_t* infos) {
  (void)device;
  *infoCount = behaves("unused") ? 0 : 1;
  infos->pid = user();
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetGraphicsRunningProcesses_v3(nvmlDevice_t device, unsigned* infoCount,
                                                      nvmlProcessInfo_t* infos) {
  (void)device, (void)infos;
  *infoCount = 0;
  return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetProcessUtilization(nvmlDevice_t device, nvmlProcessUtilizationSample_t* utilization,
                                             unsigned* processSamplesCount,
                                             unsigned long long lastSeenTimeStamp) {
  (void)device, (void)lastSeenTimeStamp;
  if (behaves("busy-without-samples")) return NVML_ERROR_NOT_SUPPORTED;
  if (!behaves("busy")) return NVML_ERROR_NOT_FOUND;
  *processSamplesCount = 1;
  *utilization = (nvmlProcessUtilizationSample_t){.pid = user(), .smUtil = 90};
  return NVML_SUCCESS;
}
