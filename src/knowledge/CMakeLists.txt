gpuwhy_library(knowledge gpuwhy_model dep_toml)

# Embeds causes/*.toml as raw string literals.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/causes/*.toml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(entries "")
foreach(page IN LISTS pages)
  get_filename_component(id "${page}" NAME_WE)
  file(READ "${page}" toml)
  string(APPEND entries "{\"${id}\", R\"page(${toml})page\"},\n")
endforeach()
file(CONFIGURE OUTPUT cause_pages.inc CONTENT "@entries@" @ONLY)
target_include_directories(gpuwhy_knowledge PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
