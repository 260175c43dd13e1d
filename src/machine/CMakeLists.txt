file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpuwhy_machine STATIC ${sources})
target_link_libraries(gpuwhy_machine PUBLIC gpuwhy_options gpuwhy_model gpuwhy_os)

# Vendors' libraries crash and hang, so they are loaded only by programs of their own.
add_executable(gpuwhy-nvml-watcher nvml_watcher/main.cpp nvml_watcher/sampler.cpp)
target_link_libraries(gpuwhy-nvml-watcher PRIVATE gpuwhy_options dep_nvidia_headers ${CMAKE_DL_LIBS})
target_link_options(gpuwhy-nvml-watcher PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_target_properties(gpuwhy-nvml-watcher PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${GPUWHY_LIB_DIR}")
add_dependencies(gpuwhy_machine gpuwhy-nvml-watcher)
