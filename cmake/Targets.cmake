# How gpuwhy's targets are built. The build folder has the installed layout: bin/ and lib/gpuwhy/.
set(GPUWHY_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
set(GPUWHY_LIB_DIR "${PROJECT_BINARY_DIR}/lib/gpuwhy")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE}")
endif()

add_library(gpuwhy_options INTERFACE)
target_include_directories(gpuwhy_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
# Designated initialisers that leave members at their defaults are the house style.
target_compile_options(gpuwhy_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections
  $<$<BOOL:${GPUWHY_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  # GCC 12 warns wrongly about ordinary std::string code (its bug 105329).
  target_compile_options(gpuwhy_options INTERFACE -Wno-restrict)
endif()

# A static library of every source file in and below the current folder.
function(gpuwhy_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(gpuwhy_${name} STATIC ${sources})
  target_link_libraries(gpuwhy_${name} PUBLIC gpuwhy_options ${ARGN})
endfunction()

# A library that is loaded into the user's program. It exports only what exports.map names, keeps its C++
# runtime private, and is never unloaded, since drivers keep pointers into it.
function(gpuwhy_agent name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(gpuwhy_${name} MODULE ${sources})
  target_link_libraries(gpuwhy_${name} PRIVATE gpuwhy_agent_common ${ARGN})
  target_link_options(gpuwhy_${name} PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:-z,nodelete LINKER:-z,defs LINKER:-z,now
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_target_properties(gpuwhy_${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${GPUWHY_LIB_DIR}" LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endfunction()
