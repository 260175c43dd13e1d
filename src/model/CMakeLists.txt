gpuwhy_library(model dep_fmt dep_json)
