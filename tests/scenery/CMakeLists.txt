twinbit_add_tests(scenery SOURCES scenery_test.cc ship_models_test.cc
  LIBRARIES Twinbit::ocean Twinbit::scenery)
if(TWINBIT_IO)
  target_sources(scenery_tests PRIVATE harbour_test.cc)
  target_link_libraries(scenery_tests PRIVATE Twinbit::scene)
endif()
