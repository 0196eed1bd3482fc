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
  maps/read_map.cc maps/read_scenario.cc
  mesh/mesh_builder.cc mesh/obj_reader.cc mesh/polygon.cc mesh/read_mesh.cc mesh/stl_reader.cc
  mesh/write_mesh.cc
  text/scanning.cc text/text_file.cc)

twinbit_find_libraries(missing ${io_libraries})
if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "The file formats need: ${missing}. Install those, or set TWINBIT_IO to OFF")
endif()
target_link_libraries(twinbit_io PUBLIC Twinbit::core PRIVATE ${io_libraries})

foreach(header webp/mux.h libexif/exif-data.h lcms2.h nifti2_io.h)
  string(MAKE_C_IDENTIFIER "TWINBIT_${header}_DIR" folder)
  find_path(${folder} ${header} PATH_SUFFIXES nifti REQUIRED)
  target_include_directories(twinbit_io SYSTEM PRIVATE ${${folder}})
endforeach()
