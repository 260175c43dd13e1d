add_library(pretend_gpu MODULE pretend_gpu.c)
target_link_libraries(pretend_gpu PRIVATE gpuwhy_options dep_opencl_headers ${CMAKE_DL_LIBS})
