gpuwhy_library(agent_common gpuwhy_wire Threads::Threads ${CMAKE_DL_LIBS})
