gpuwhy_library(os Threads::Threads)
