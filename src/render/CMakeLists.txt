gpuwhy_library(render gpuwhy_model)
