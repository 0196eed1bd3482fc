twinbit_add_tests(image
  SOURCES blur_test.cc calls_test.cc filter_shapes_test.cc float_box_test.cc gpu_memory_test.cc
    huge_test.cc pixels_test.cc resize_test.cc tiles_test.cc
  LIBRARIES Twinbit::image)
# It replaces operator new, so it is a program of its own.
twinbit_add_tests(allocation SOURCES allocation_test.cc
  LIBRARIES Twinbit::crowd Twinbit::image Twinbit::linalg Twinbit::ocean test_kernels)
