twinbit_add_tests(world SOURCES camera_test.cc picking_test.cc world_test.cc LIBRARIES Twinbit::world)
