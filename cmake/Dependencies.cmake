# One dep_* target for each thing that we use and did not write. An installed copy comes first, and a pinned
# download second.
include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# We take only the headers of these packages, even where a distribution also built them as shared libraries,
# since the product may need nothing but glibc.
function(gpuwhy_header_dependency target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "PACKAGE;VERSION;TARGET;URL" "")
  find_package(${arg_PACKAGE} ${arg_VERSION} CONFIG QUIET)
  if(${arg_PACKAGE}_FOUND)
    get_target_property(include_dirs ${arg_TARGET} INTERFACE_INCLUDE_DIRECTORIES)
  else()
    message(STATUS "${arg_PACKAGE} ${arg_VERSION} or later is not installed: downloading ${arg_URL}")
    # The subfolder does not exist, which keeps the package's own build out of ours.
    FetchContent_Declare(${target} URL "${arg_URL}" SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${target})
    set(include_dirs "${${target}_SOURCE_DIR}/include")
  endif()
  add_library(${target} INTERFACE)
  target_include_directories(${target} SYSTEM INTERFACE ${include_dirs})
endfunction()

# {fmt}'s implementation is compiled once, in src/model/text.cpp.
gpuwhy_header_dependency(dep_fmt PACKAGE fmt VERSION 8.1 TARGET fmt::fmt-header-only
  URL https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz)
gpuwhy_header_dependency(dep_json PACKAGE nlohmann_json VERSION 3.10 TARGET nlohmann_json::nlohmann_json
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz)
gpuwhy_header_dependency(dep_toml PACKAGE tomlplusplus VERSION 3.3 TARGET tomlplusplus::tomlplusplus
  URL https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz)

if(GPUWHY_CORE_ONLY)
  return()
endif()

find_package(Threads REQUIRED)

gpuwhy_header_dependency(dep_cli11 PACKAGE CLI11 VERSION 2.1 TARGET CLI11::CLI11
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz)

if(GPUWHY_TESTS)
  find_package(GTest 1.11 CONFIG QUIET)
  if(NOT GTest_FOUND)
    set(INSTALL_GTEST OFF)
    FetchContent_Declare(googletest URL https://github.com/google/googletest/archive/refs/tags/v1.14.0.tar.gz)
    FetchContent_MakeAvailable(googletest)
  endif()
endif()

find_path(GPUWHY_OPENCL_INCLUDE_DIR CL/cl_icd.h REQUIRED)
add_library(dep_opencl_headers INTERFACE)
target_include_directories(dep_opencl_headers SYSTEM INTERFACE "${GPUWHY_OPENCL_INCLUDE_DIR}")

find_path(GPUWHY_LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
find_library(GPUWHY_LIBDW dw REQUIRED)
find_library(GPUWHY_LIBELF elf REQUIRED)
add_library(dep_libdw INTERFACE)
target_include_directories(dep_libdw SYSTEM INTERFACE "${GPUWHY_LIBDW_INCLUDE_DIR}")
target_link_libraries(dep_libdw INTERFACE "${GPUWHY_LIBDW}" "${GPUWHY_LIBELF}")

include("${CMAKE_CURRENT_LIST_DIR}/NvidiaHeaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/BundledCupti.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/Relocatable.cmake")
