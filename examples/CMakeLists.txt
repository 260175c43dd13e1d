# The sample programs, which `gpuwhy demo` and the end-to-end tests diagnose.
set(GPUWHY_EXAMPLES_DIR "${GPUWHY_LIB_DIR}/examples")

# A compiled sample. It keeps its debug information, so that reports can name its lines.
function(gpuwhy_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(example_${name} ${arg_SOURCES})
  target_link_libraries(example_${name} PRIVATE gpuwhy_options ${arg_LIBRARIES})
  target_compile_options(example_${name} PRIVATE -g)
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${GPUWHY_EXAMPLES_DIR}" SKIP_BUILD_RPATH ON)
endfunction()

# The samples that need no compiling.
function(gpuwhy_example_scripts)
  foreach(script IN LISTS ARGN)
    get_filename_component(name "${script}" NAME)
    configure_file("${script}" "${GPUWHY_EXAMPLES_DIR}/${name}" COPYONLY)
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS folders)
  get_filename_component(folder "${list_file}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
