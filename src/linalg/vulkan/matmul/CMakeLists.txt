target_sources(twinbit_linalg PRIVATE matmul.cc)
