# The tests make their inputs with the codecs themselves, or byte by byte.
find_package(draco REQUIRED CONFIG)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

twinbit_add_tests(io
  SOURCES
    bmp_test.cc file_test.cc formats_test.cc jpeg_test.cc nifti_test.cc npy_on_disk_test.cc
    npy_test.cc output_file_test.cc png_test.cc pnm_test.cc real_files_test.cc tiff_test.cc
    webp_test.cc write_image_test.cc
    buoy/read_buoy_test.cc csv/csv_writer_test.cc csv/read_csv_test.cc
    gltf/animation_test.cc gltf/draco_test.cc gltf/gltf_reader_test.cc gltf/gltfpack_test.cc
    gltf/meshopt_test.cc gltf/paint_test.cc gltf/read_rig_test.cc gltf/real_rigs_test.cc
    mesh/assembly_test.cc mesh/obj_reader_test.cc mesh/real_models_test.cc mesh/stl_reader_test.cc
    mesh/write_mesh_test.cc
  LIBRARIES Twinbit::io Twinbit::linalg draco::draco JPEG::JPEG meshoptimizer::meshoptimizer
    nlohmann_json::nlohmann_json TIFF::TIFF ZLIB::ZLIB ${TWINBIT_lcms2_LIBRARY})
target_include_directories(io_tests SYSTEM PRIVATE ${TWINBIT_lcms2_h_DIR})
