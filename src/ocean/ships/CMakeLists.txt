target_sources(twinbit_ocean PRIVATE
  body.cc built_in_hulls.cc buoyancy.cc checks.cc dynamics.cc fleet.cc forecast.cc helm.cc
  hull.cc hydrostatics.cc lattice.cc mend.cc model_hull.cc saved_state.cc ship.cc soundings.cc stepper.cc
  surface.cc wrap.cc)
