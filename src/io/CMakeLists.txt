twinbit_add_library(io
  bmp_reader.cc bmp_writer.cc cmyk.cc disk.cc formats.cc gzip.cc input_file.cc jpeg_reader.cc
  jpeg_writer.cc nifti_reader.cc nifti_writer.cc npy_reader.cc npy_writer.cc orientation.cc
  output_file.cc picture.cc png_reader.cc png_writer.cc pnm_reader.cc pnm_writer.cc read_image.cc
  samples.cc scan_header.cc size_limits.cc tiff_file.cc tiff_reader.cc tiff_samples.cc
  tiff_writer.cc webp_reader.cc webp_writer.cc write_image.cc
  buoy/file_names.cc buoy/read_buoy.cc buoy/record_time.cc buoy/spectral_file.cc
  csv/cell_number.cc csv/csv_writer.cc csv/heading.cc csv/read_csv.cc csv/row_reader.cc
  csv/table_layout.cc
  gltf/accessor.cc gltf/animation.cc gltf/document.cc gltf/draco_mesh.cc gltf/glb_writer.cc
  gltf/gltf_assembly.cc gltf/gltf_reader.cc gltf/json_value.cc gltf/meshopt.cc gltf/node_tree.cc
  gltf/paint.cc gltf/placement.cc gltf/primitive.cc gltf/read_rig.cc gltf/rest_pose.cc
  gltf/rig_nodes.cc gltf/skin.cc gltf/texture_image.cc gltf/textures.cc gltf/uri.cc
  mesh/mesh_builder.cc mesh/obj_reader.cc mesh/polygon.cc mesh/read_mesh.cc mesh/stl_reader.cc
  mesh/write_mesh.cc
  text/scanning.cc text/text_file.cc)

find_package(draco REQUIRED CONFIG)
find_package(JPEG REQUIRED)
find_package(meshoptimizer REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
# 4.5 is the first with an error handler for each file, which threads need.
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
target_link_libraries(twinbit_io
  PUBLIC Twinbit::core
  PRIVATE draco::draco JPEG::JPEG meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
    PNG::PNG TIFF::TIFF ZLIB::ZLIB)

# Debian has no working CMake package for these.
foreach(library webpdemux webpmux webp exif lcms2 nifti2)
  find_library(TWINBIT_${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(twinbit_io PRIVATE ${TWINBIT_${library}_LIBRARY})
endforeach()
foreach(header webp/mux.h libexif/exif-data.h lcms2.h nifti2_io.h)
  string(MAKE_C_IDENTIFIER "TWINBIT_${header}_DIR" folder)
  find_path(${folder} ${header} PATH_SUFFIXES nifti REQUIRED)
  target_include_directories(twinbit_io SYSTEM PRIVATE ${${folder}})
endforeach()
