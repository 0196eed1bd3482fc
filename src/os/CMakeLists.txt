target_sources(twinbit_core PRIVATE posix.cc)
target_link_libraries(twinbit_core PRIVATE ${CMAKE_DL_LIBS})
