# A stand-in for NVIDIA's driver and CUPTI, so that the CUDA agent runs from end to end without a GPU.
set(folder "${PROJECT_BINARY_DIR}/tests/simulated_gpu/lib")

function(gpuwhy_simulated_library target name version)
  add_library(${target} SHARED ${ARGN})
  target_link_libraries(${target} PRIVATE gpuwhy_options dep_nvidia_headers ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SOVERSION ${version} LIBRARY_OUTPUT_DIRECTORY "${folder}"
    CXX_VISIBILITY_PRESET default)
endfunction()

gpuwhy_simulated_library(simulated_driver cuda 1 driver.cpp)
gpuwhy_simulated_library(simulated_cupti cupti 13 cupti.cpp)
target_link_libraries(simulated_cupti PRIVATE simulated_driver)
