gpuwhy_library(record gpuwhy_model gpuwhy_os gpuwhy_wire dep_libdw)
