target_sources(twinbit_crowd PRIVATE ground.cc planner.cc walkers.cc)
