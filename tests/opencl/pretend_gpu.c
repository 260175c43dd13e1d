// An OpenCL driver for tests on machines without a GPU. It is PoCL, with its "pthread" device calling itself
// a GPU. With POCL_DEVICES="basic pthread", a real CPU device then comes first.
// NOLINTNEXTLINE(*-macro-usage): OpenCL's headers ask for it
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>

static cl_icd_dispatch real;
static cl_icd_dispatch changed;
static void* (*real_function_address)(const char*);
static cl_platform_id platform;
static cl_device_id devices[2];

static cl_int device_info(cl_device_id device, cl_device_info name, size_t room, void* value, size_t* size) {
  const cl_int status = real.clGetDeviceInfo(device, name, room, value, size);
  if (status == CL_SUCCESS && name == CL_DEVICE_TYPE && device == devices[1] && value != NULL)
    *(cl_device_type*)value = CL_DEVICE_TYPE_GPU;
  return status;
}

static cl_int device_ids(cl_platform_id asked, cl_device_type type, cl_uint room, cl_device_id* found,
                         cl_uint* count) {
  if (type != CL_DEVICE_TYPE_GPU) return real.clGetDeviceIDs(asked, type, room, found, count);
  if (found != NULL) found[0] = devices[1];
  if (count != NULL) *count = 1;
  return CL_SUCCESS;
}

// Every OpenCL object begins with a pointer to its table.
__attribute__((constructor)) static void load_pocl(void) {
  void* pocl = dlopen("libpocl.so.2", RTLD_NOW);
  if (pocl == NULL) return;
  *(void**)&real_function_address = dlsym(pocl, "clGetExtensionFunctionAddress");
  clIcdGetPlatformIDsKHR_fn list_platforms = NULL;
  *(void**)&list_platforms = real_function_address("clIcdGetPlatformIDsKHR");
  if (list_platforms(1, &platform, NULL) != CL_SUCCESS) return;
  changed = real = **(cl_icd_dispatch**)platform;
  changed.clGetDeviceInfo = device_info;
  changed.clGetDeviceIDs = device_ids;
  if (real.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, NULL) != CL_SUCCESS || devices[1] == NULL)
    return;
  *(cl_icd_dispatch**)platform = *(cl_icd_dispatch**)devices[1] = &changed;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
void* clGetExtensionFunctionAddress(const char* name) {
  return real_function_address == NULL ? NULL : real_function_address(name);
}
