# These are parts of the command, which has no library to link.
set(cli ${Twinbit_SOURCE_DIR}/cli)
twinbit_add_tests(timing SOURCES curves_test.cc speed_plot_test.cc sweep_test.cc
  ${cli}/print/chart.cc ${cli}/print/log_chart.cc ${cli}/print/terminal.cc
  ${cli}/timing/curves.cc ${cli}/timing/measure.cc ${cli}/timing/speed_plot.cc ${cli}/timing/sweep.cc
  LIBRARIES Twinbit::linalg)
target_include_directories(timing_tests PRIVATE ${Twinbit_SOURCE_DIR} ${cli})
