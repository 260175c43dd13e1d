gpuwhy_example(cuda_damping SOURCES cuda_damping.cpp LIBRARIES dep_nvidia_headers ${CMAKE_DL_LIBS})
target_link_options(example_cuda_damping PRIVATE -static-libstdc++ -static-libgcc LINKER:--gc-sections)
