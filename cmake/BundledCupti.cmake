# Copies CUPTI out of NVIDIA's wheel, for programs that bring none on machines without a toolkit. Tracing needs
# only this one file of the wheel's libraries, and NVIDIA's licence lists it as distributable.
set(cupti "${GPUWHY_NVIDIA_WHEELS_DIR}/lib/libcupti.so.13")
file(GLOB licence "${GPUWHY_NVIDIA_WHEELS_DIR}/../../nvidia_cuda_cupti-*/licenses/License.txt")
if(EXISTS "${cupti}" AND licence)
  list(GET licence -1 licence)
  configure_file("${cupti}" "${GPUWHY_LIB_DIR}/cupti/libcupti.so.13" COPYONLY)
  configure_file("${licence}" "${GPUWHY_LIB_DIR}/cupti/License.txt" COPYONLY)
else()
  message(STATUS "NVIDIA's CUPTI wheel is not here: kernels will be traced only where another CUPTI is found")
endif()
