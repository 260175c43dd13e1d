# dep_nvidia_headers: cupti.h, cuda.h and nvml.h. They come from NVIDIA's wheels, as pinned in
# scripts/requirements/nvidia.txt, or from an installed toolkit where those can't be downloaded.
set(GPUWHY_NVIDIA_WHEELS_DIR "${PROJECT_SOURCE_DIR}/.deps/nvidia/nvidia/cu13")

add_library(dep_nvidia_headers INTERFACE)
foreach(header IN ITEMS cupti cuda nvml)
  string(TOUPPER "GPUWHY_${header}_INCLUDE_DIR" folder)
  if(NOT EXISTS "${${folder}}/${header}.h")
    unset(${folder} CACHE)
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/scripts/install-deps.sh" nvidia)
  endif()
  find_path(${folder} ${header}.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
    HINTS "${GPUWHY_NVIDIA_WHEELS_DIR}" ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda
    PATH_SUFFIXES include extras/CUPTI/include)
  target_include_directories(dep_nvidia_headers SYSTEM INTERFACE "${${folder}}")
endforeach()
