twinbit_add_tests(sea SOURCES grid_test.cc probe_test.cc sea_test.cc LIBRARIES Twinbit::ocean)
twinbit_add_tests(ship
  SOURCES ship_forecast_test.cc ship_helm_test.cc ship_hull_test.cc ship_motion_test.cc
    ship_replay_test.cc
  LIBRARIES Twinbit::ocean)
if(TWINBIT_IO)
  target_sources(ship_tests PRIVATE ship_models_test.cc)
  target_link_libraries(ship_tests PRIVATE Twinbit::io)
endif()
twinbit_add_tests(wake
  SOURCES simulation_test.cc wake_foam_test.cc wake_rings_test.cc wake_test.cc
  LIBRARIES Twinbit::image Twinbit::ocean)
