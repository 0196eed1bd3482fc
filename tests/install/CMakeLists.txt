# The checks build the consumer as a project of its own. This tells clang-tidy how.
add_library(consumer_sources OBJECT EXCLUDE_FROM_ALL consumer/ripple.cc consumer/sea.cc)
twinbit_configure(consumer_sources)
target_link_libraries(consumer_sources PRIVATE Twinbit::ocean)
