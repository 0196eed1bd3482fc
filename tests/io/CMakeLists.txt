# The tests make their inputs with the codecs themselves, or byte by byte.
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)

twinbit_add_tests(io
  SOURCES
    bmp_test.cc file_test.cc formats_test.cc jpeg_test.cc nifti_test.cc npy_test.cc
    output_file_test.cc png_test.cc pnm_test.cc real_files_test.cc tiff_test.cc webp_test.cc
    write_image_test.cc
  LIBRARIES Twinbit::io JPEG::JPEG TIFF::TIFF ZLIB::ZLIB ${TWINBIT_lcms2_LIBRARY})
target_include_directories(io_tests SYSTEM PRIVATE ${TWINBIT_lcms2_h_DIR})
