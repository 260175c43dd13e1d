gpuwhy_unit_tests(machine gpuwhy_machine)

add_library(mock_nvml MODULE mock_nvml.c)
target_link_libraries(mock_nvml PRIVATE gpuwhy_options dep_nvidia_headers)
set_target_properties(mock_nvml PROPERTIES OUTPUT_NAME nvidia-ml SUFFIX .so.1)
add_dependencies(machine_tests mock_nvml)
target_compile_definitions(machine_tests PRIVATE
  GPUWHY_LIB_DIR="${GPUWHY_LIB_DIR}" MOCK_NVML_DIR="${CMAKE_CURRENT_BINARY_DIR}")
