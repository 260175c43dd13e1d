# The module links nothing: a second libc would cost every process a millisecond, and static TLS.
set(bare -ffreestanding -fno-exceptions -fno-rtti -fno-stack-protector -fno-sanitize=all -U_FORTIFY_SOURCE)

function(gpuwhy_audit_module target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;OPTIONS")
  add_library(${target} MODULE ${arg_SOURCES})
  target_link_libraries(${target} PRIVATE gpuwhy_wire)
  target_compile_options(${target} PRIVATE ${bare} ${arg_OPTIONS})
  target_link_options(${target} PRIVATE -nostdlib -fno-sanitize=all LINKER:-z,defs ${arg_OPTIONS})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME gpuwhy_audit LIBRARY_OUTPUT_DIRECTORY "${folder}")
endfunction()

# One copy for each name that the loader may put for $PLATFORM: see record/loader_audit.cpp.
function(gpuwhy_audit_platforms target)
  foreach(platform IN LISTS ARGN)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:${target}>"
              "${GPUWHY_LIB_DIR}/audit/${platform}/libgpuwhy_audit.so")
  endforeach()
endfunction()

gpuwhy_audit_module(gpuwhy_audit "${GPUWHY_LIB_DIR}"
  SOURCES audit.cpp live_environment.cpp log.cpp static_tls.cpp step_aside.cpp)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  gpuwhy_audit_platforms(gpuwhy_audit x86_64 haswell xeon_phi)
  gpuwhy_audit_module(gpuwhy_audit_32 "${GPUWHY_LIB_DIR}/audit/i686" SOURCES decline.cpp OPTIONS -m32)
  gpuwhy_audit_platforms(gpuwhy_audit_32 i586)
endif()
