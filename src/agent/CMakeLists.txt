foreach(folder IN ITEMS common audit cuda opencl)
  add_subdirectory(${folder})
endforeach()
