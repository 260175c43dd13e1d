# Each sample has one fault, and runs as its mended twin when it is given --fixed.
file(GLOB scripts CONFIGURE_DEPENDS *.py)
gpuwhy_example_scripts(${scripts})

find_library(GPUWHY_OPENCL_LOADER OpenCL)
if(NOT GPUWHY_OPENCL_LOADER)
  message(STATUS "libOpenCL.so is not installed: the OpenCL samples in C are left out")
  return()
endif()

add_library(opencl_sample STATIC sample.c)
target_include_directories(opencl_sample PUBLIC .)
target_compile_options(opencl_sample PRIVATE -g)
target_link_libraries(opencl_sample PUBLIC gpuwhy_options dep_opencl_headers "${GPUWHY_OPENCL_LOADER}")

file(GLOB samples CONFIGURE_DEPENDS opencl_*.c monte_carlo_pi.c)
foreach(sample IN LISTS samples)
  get_filename_component(name "${sample}" NAME_WE)
  gpuwhy_example(${name} SOURCES "${sample}" LIBRARIES opencl_sample)
endforeach()

# The overhead benchmark's workload, built here since it shares the samples' helpers.
gpuwhy_example(opencl_launches SOURCES "${PROJECT_SOURCE_DIR}/benchmarks/workloads/opencl_launches.c"
  LIBRARIES opencl_sample)
