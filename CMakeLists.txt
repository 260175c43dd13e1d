cmake_minimum_required(VERSION 3.22)
project(gpuwhy VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(GPUWHY_TESTS "Build the tests" OFF)
option(GPUWHY_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

foreach(folder IN ITEMS model knowledge wire os machine agent record rules render cli)
  add_subdirectory(src/${folder})
endforeach()
add_subdirectory(examples)

if(GPUWHY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
