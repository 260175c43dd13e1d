gpuwhy_example(cuda_or_cpu SOURCES cuda_or_cpu.c LIBRARIES ${CMAKE_DL_LIBS})
gpuwhy_example_scripts(torch_cuda_or_cpu.py)
