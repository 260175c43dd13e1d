# Makes a program in bin/ need only glibc and lib/gpuwhy/, wherever the two folders are copied.
#
# The libraries are found through DT_RPATH. Unlike DT_RUNPATH, it comes before LD_LIBRARY_PATH, where a broken
# machine may have anything, and it also serves the libraries' own dependencies.
function(gpuwhy_relocatable target)
  target_link_options(${target} PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--gc-sections LINKER:--disable-new-dtags)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${GPUWHY_BIN_DIR}"
    BUILD_WITH_INSTALL_RPATH ON
    INSTALL_RPATH "$ORIGIN/../lib/gpuwhy")
  add_custom_command(TARGET ${target} POST_BUILD VERBATIM
    COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${GPUWHY_LIBDW}" "-DDESTINATION=${GPUWHY_LIB_DIR}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CopyLibrary.cmake")
endfunction()
