#include "agent/opencl/error_names.h"

#include <array>

namespace gpuwhy::agent::opencl {
namespace {

// Statuses count down from -1, and those of invalid arguments from -30.
constexpr std::array kFailures{"DEVICE_NOT_FOUND",
                               "DEVICE_NOT_AVAILABLE",
                               "COMPILER_NOT_AVAILABLE",
                               "MEM_OBJECT_ALLOCATION_FAILURE",
                               "OUT_OF_RESOURCES",
                               "OUT_OF_HOST_MEMORY",
                               "PROFILING_INFO_NOT_AVAILABLE",
                               "MEM_COPY_OVERLAP",
                               "IMAGE_FORMAT_MISMATCH",
                               "IMAGE_FORMAT_NOT_SUPPORTED",
                               "BUILD_PROGRAM_FAILURE",
                               "MAP_FAILURE",
                               "MISALIGNED_SUB_BUFFER_OFFSET",
                               "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
                               "COMPILE_PROGRAM_FAILURE",
                               "LINKER_NOT_AVAILABLE",
                               "LINK_PROGRAM_FAILURE",
                               "DEVICE_PARTITION_FAILED",
                               "KERNEL_ARG_INFO_NOT_AVAILABLE"};
constexpr std::array kInvalid{"VALUE",
                              "DEVICE_TYPE",
                              "PLATFORM",
                              "DEVICE",
                              "CONTEXT",
                              "QUEUE_PROPERTIES",
                              "COMMAND_QUEUE",
                              "HOST_PTR",
                              "MEM_OBJECT",
                              "IMAGE_FORMAT_DESCRIPTOR",
                              "IMAGE_SIZE",
                              "SAMPLER",
                              "BINARY",
                              "BUILD_OPTIONS",
                              "PROGRAM",
                              "PROGRAM_EXECUTABLE",
                              "KERNEL_NAME",
                              "KERNEL_DEFINITION",
                              "KERNEL",
                              "ARG_INDEX",
                              "ARG_VALUE",
                              "ARG_SIZE",
                              "KERNEL_ARGS",
                              "WORK_DIMENSION",
                              "WORK_GROUP_SIZE",
                              "WORK_ITEM_SIZE",
                              "GLOBAL_OFFSET",
                              "EVENT_WAIT_LIST",
                              "EVENT",
                              "OPERATION",
                              "GL_OBJECT",
                              "BUFFER_SIZE",
                              "MIP_LEVEL",
                              "GLOBAL_WORK_SIZE",
                              "PROPERTY",
                              "IMAGE_DESCRIPTOR",
                              "COMPILER_OPTIONS",
                              "LINKER_OPTIONS",
                              "DEVICE_PARTITION_COUNT",
                              "PIPE_SIZE",
                              "DEVICE_QUEUE"};

}  // namespace

std::string error_name(int status) {
  const auto failure = static_cast<size_t>(-1L - status);
  const auto invalid = static_cast<size_t>(-30L - status);
  if (failure < kFailures.size()) return std::string("CL_") + kFailures[failure];
  if (invalid < kInvalid.size()) return std::string("CL_INVALID_") + kInvalid[invalid];
  return "error " + std::to_string(status);
}

}  // namespace gpuwhy::agent::opencl
