// The loader log: one file in the session's folder, to which the audit module of every process appends.
// An entry is one write: an event's letter, the pid in decimal, a space, a path or name, and a NUL.
//
// The audit module includes this, so it may use nothing from the C or C++ libraries.
#pragma once

namespace gpuwhy::wire {

// The same as kSessionVariable in channel.h.
inline constexpr const char* kSessionAssignment = "GPUWHY_SESSION=";
inline constexpr const char* kVisibleDevicesAssignment = "CUDA_VISIBLE_DEVICES=";
inline constexpr const char* kAuditModuleName = "libgpuwhy_audit.so";
inline constexpr const char* kLoaderLogName = "loader.log";

// No request starts beyond this size.
inline constexpr long kLoaderLogBytes = 8L << 20;
// A write past `ulimit -f` kills the program, so under a lower limit than this nothing is written.
inline constexpr unsigned long kLoaderLogLeastFileLimit = 2 * kLoaderLogBytes;

enum class LoaderEvent : char {
  kAsked = 'A',
  kAskedBy = 'B',
  kTried = 'T',
  kMapped = 'M',
  kAbandoned = 'X',       // unmapped again, because something that it needs failed to load
  kVisibleDevices = 'V',  // the text is the variable's assignment, or empty when it is not set
};

// Empty files that say why the log is incomplete. Making one writes no byte.
inline constexpr const char* kLoaderGapFull = "loader.full";
inline constexpr const char* kLoaderGapFileLimit = "loader.file-limit";
inline constexpr const char* kLoaderGapStaticTls = "loader.static-tls";

// How the names of the watched libraries start. model/libraries.cpp gives each its role.
// NOLINTNEXTLINE(*-avoid-c-arrays)
inline constexpr const char* kWatchedLibraries[] = {
    "libcuda.", "libcudart", "libcublas", "libcudnn", "libcufft", "libcurand", "libcusolver", "libcusparse",
    "libcupti", "libcufile", "libcutensor", "libnccl", "libnvrtc", "libnvJitLink", "libnvvm", "libnvinfer",
    "libnvcuvid", "libnvidia-encode", "libnvidia-ml.", "libnvidia-nvvm", "libnvidia-opencl",
    "libnvidia-ptxjitcompiler",
    // OpenCL, and other ways to an accelerator
    "libOpenCL", "libamdocl", "libigdrcl", "libpocl.", "libamdhip64", "libze_loader", "libvulkan.", "libtpu.",
    "libGLX_nvidia", "libEGL_nvidia", "libGLX_mesa", "libEGL_mesa",
    // Frameworks
    "libtorch_cpu.", "libtorch_cuda", "libtorch_hip", "libtorch_xpu", "libc10_cuda",
    "libtensorflow_framework", "libjax_common.", "xla_extension.", "xla_cuda_plugin.", "libggml-cuda",
    "libonnxruntime_providers_cuda", "onnxruntime_pybind11_state."};

}  // namespace gpuwhy::wire
