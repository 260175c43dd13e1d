# A stand-in for a GPU library with its agent, so that call sites can be tested without a device.
add_library(gpuwhy_marker SHARED marker.cpp)
target_link_libraries(gpuwhy_marker PRIVATE gpuwhy_agent_common)
target_link_options(gpuwhy_marker PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)

# The end-to-end tests compile this themselves, in many ways. It is here for the compiler's warnings and lint.
add_library(site_shapes OBJECT EXCLUDE_FROM_ALL programs/shapes.cpp)
target_link_libraries(site_shapes PRIVATE gpuwhy_options)
