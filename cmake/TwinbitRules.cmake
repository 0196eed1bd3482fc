# The flags that Twinbit's own code and its users' kernels share.

# Gives `target` the language level and the float rules that the bits depend on.
function(twinbit_set_rules target)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_EXTENSIONS OFF CUDA_STANDARD 20 CUDA_EXTENSIONS OFF
    CUDA_RUNTIME_LIBRARY Static POSITION_INDEPENDENT_CODE ON)

  # These come after whatever flags the user has set. GCC 12's vectoriser fuses multiplies and adds
  # even when contraction is off.
  set(cxx -fno-fast-math -ffp-contract=off -fno-tree-vectorize)
  set(cuda -fmad=false -ftz=false -prec-div=true -prec-sqrt=true --expt-relaxed-constexpr
      -Xcompiler=-fno-fast-math,-ffp-contract=off,-fno-tree-vectorize)
  if(TWINBIT_SANITIZE)
    set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    list(APPEND cxx ${sanitize} -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC ${sanitize})
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${cxx}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda}>")
endfunction()

# Sets `result` to the flags of a source that uses Highway. All must agree on its set of targets.
function(twinbit_simd_flags result)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # SSSE3 is the baseline, so that there is no one-lane target; AVX2 and AVX-512 are chosen at
    # run time.
    set(flags -mssse3 "-DHWY_DISABLED_TARGETS=(~(HWY_SSSE3|HWY_AVX2|HWY_AVX3))")
  else()
    # The paths keep vectors in arrays and structs, which SVE's sizeless types do not allow.
    set(flags -DHWY_COMPILE_ONLY_STATIC)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
    # Highway's NEON target has AES, and GCC inlines its vectors only into code that has it too.
    list(APPEND flags -march=armv8-a+crypto)
  endif()
  set(${result} ${flags} ${TWINBIT_SIMD_FLAGS} PARENT_SCOPE)
endfunction()
