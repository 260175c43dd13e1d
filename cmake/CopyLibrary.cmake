# cmake -DLIBRARY=FILE -DDESTINATION=FOLDER -P CopyLibrary.cmake
# Copies a shared library and all that it needs, glibc aside, under the names that the loader asks for.
set(glibc "^(ld-linux.*|lib(c|dl|m|pthread|rt))\\.so")
file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${LIBRARY}" RESOLVED_DEPENDENCIES_VAR needed
  PRE_EXCLUDE_REGEXES "${glibc}")

execute_process(COMMAND objdump -p "${LIBRARY}" OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +([^\n]+)" _ "${headers}")
cmake_path(REPLACE_FILENAME LIBRARY "${CMAKE_MATCH_1}")

file(MAKE_DIRECTORY "${DESTINATION}")
foreach(library IN LISTS LIBRARY needed)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" contents)
  file(COPY_FILE "${contents}" "${DESTINATION}/${name}" ONLY_IF_DIFFERENT)
endforeach()
