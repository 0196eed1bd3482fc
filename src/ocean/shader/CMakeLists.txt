target_sources(twinbit_ocean PRIVATE rows.cc)

# The target twinbit_sea_shaders leaves the includes in the build's share/twinbit/shaders.
set(folder ${Twinbit_BINARY_DIR}/share/twinbit/shaders)
set(printed ${CMAKE_CURRENT_BINARY_DIR}/printed)
add_library(twinbit_sea_export INTERFACE)
target_include_directories(twinbit_sea_export INTERFACE ${Twinbit_SOURCE_DIR}/src)
twinbit_add_kernel(twinbit_sea_export twinbit_sea_formula.h EXPORT_TO ${printed})

set(sources "")
foreach(language hlsl glsl)
  list(APPEND sources
    ${CMAKE_CURRENT_SOURCE_DIR}/twinbit_sea.${language} ${printed}/twinbit_sea_formula.${language})
endforeach()
list(TRANSFORM sources REPLACE "^.*/" ${folder}/ OUTPUT_VARIABLE includes)
file(MAKE_DIRECTORY ${folder})
add_custom_command(
  OUTPUT ${includes}
  COMMAND ${CMAKE_COMMAND} -E copy ${sources} ${folder}
  DEPENDS ${sources}
  COMMENT "Gathering the sea's shader includes" VERBATIM)
if(PROJECT_IS_TOP_LEVEL OR TWINBIT_INSTALL)
  set(by_default ALL)
else()
  set(by_default "")
endif()
add_custom_target(twinbit_sea_shaders ${by_default} DEPENDS ${includes})

if(TWINBIT_INSTALL)
  install(FILES ${includes} DESTINATION ${CMAKE_INSTALL_DATADIR}/twinbit/shaders
          COMPONENT development)
endif()
