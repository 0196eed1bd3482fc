# What `cmake --install` puts where. Its components are command, manual, c and development.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Twinbit)
set(data_folder ${CMAKE_INSTALL_DATADIR}/twinbit)
set(docs_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/twinbit)

set(modules "")
set(linked_libraries "")  # Other projects' targets, of all modules.
set(module_needs "")      # For TwinbitConfig.cmake.

# Exports Twinbit::<module>, with the further targets that are parts of it, in a file of its own.
# So the package loads, and looks for the libraries of, only the modules that a user asks for.
# Modules come after those that they link.
function(twinbit_install_module module)
  if(NOT TARGET twinbit_${module})
    return()
  endif()
  get_property(kernels TARGET twinbit_${module} PROPERTY TWINBIT_KERNEL_LIBRARIES)
  set(targets twinbit_${module} ${kernels} ${ARGN})
  set(links "")
  foreach(target IN LISTS targets)
    string(REGEX REPLACE "^twinbit_" "" name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} EXCLUDE_FROM_ALL OFF)
    get_property(linked TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    # A user of a static library links its private ones too, but needs none that is only headers.
    list(FILTER linked EXCLUDE REGEX "glm::|nlohmann_json::")
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES ${linked})
    string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+" named "${linked}")
    list(APPEND links ${named})
  endforeach()
  install(TARGETS ${targets} EXPORT twinbit_${module}
    ARCHIVE COMPONENT development
    LIBRARY COMPONENT c NAMELINK_COMPONENT development
    OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/twinbit COMPONENT development
    RUNTIME DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/twinbit COMPONENT development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT twinbit_${module} NAMESPACE Twinbit:: FILE Twinbit-${module}.cmake
    DESTINATION ${package_folder} COMPONENT development)

  set(needed_modules "")
  foreach(other IN LISTS modules)
    if(Twinbit::${other} IN_LIST links)
      list(APPEND needed_modules ${other})
    endif()
  endforeach()
  list(FILTER links EXCLUDE REGEX "^Twinbit::")
  list(REMOVE_DUPLICATES links)
  string(APPEND module_needs "set(_twinbit_modules_of_${module} \"${needed_modules}\")\n"
                             "set(_twinbit_libraries_of_${module} \"${links}\")\n")
  list(APPEND modules ${module})
  list(APPEND linked_libraries ${links})
  return(PROPAGATE modules linked_libraries module_needs)
endfunction()

twinbit_install_module(core)
twinbit_install_module(kernel
  twinbit_formula twinbit_list_formulas twinbit_print_main twinbit_printed_code twinbit_printer)
foreach(module image linalg ocean crowd paths glyphs scenery world render verify io scene text c)
  twinbit_install_module(${module})
endforeach()

configure_file(cmake/TwinbitConfig.cmake.in package/TwinbitConfig.cmake @ONLY)
# Before 1.0, each minor version may break its users.
write_basic_package_version_file(${Twinbit_BINARY_DIR}/package/TwinbitConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES
  ${Twinbit_BINARY_DIR}/package/TwinbitConfig.cmake
  ${Twinbit_BINARY_DIR}/package/TwinbitConfigVersion.cmake
  cmake/CompileKernelShaders.cmake cmake/TwinbitKernels.cmake cmake/TwinbitLibraries.cmake
  cmake/TwinbitRules.cmake
  DESTINATION ${package_folder} COMPONENT development)
install(DIRECTORY include/twinbit TYPE INCLUDE COMPONENT development)
install(DIRECTORY examples DESTINATION ${docs_folder} COMPONENT development
  PATTERN scenes EXCLUDE PATTERN CMakeLists.txt EXCLUDE PATTERN *.cmake EXCLUDE)

install(FILES README.md ARCHITECTURE.md LICENSE DESTINATION ${docs_folder} COMPONENT manual)
install(DIRECTORY docs DESTINATION ${docs_folder} COMPONENT manual)
install(DIRECTORY examples/scenes DESTINATION ${data_folder}/examples COMPONENT manual)

# Installs what `twinbit ARGN` prints, as `file` in `folder`.
function(twinbit_install_printed folder file)
  set(path ${Twinbit_BINARY_DIR}/package/${file})
  add_custom_command(OUTPUT ${path} COMMAND twinbit ${ARGN} > ${path} DEPENDS twinbit VERBATIM)
  target_sources(twinbit_manual PRIVATE ${path})
  install(FILES ${path} DESTINATION ${folder} COMPONENT manual)
endfunction()

if(TARGET twinbit)
  install(TARGETS twinbit RUNTIME COMPONENT command)
  add_custom_target(twinbit_manual ALL)
  set(share ${CMAKE_INSTALL_DATAROOTDIR})
  twinbit_install_printed(${CMAKE_INSTALL_MANDIR}/man1 twinbit.1 manual)
  twinbit_install_printed(${share}/bash-completion/completions twinbit completion bash)
  twinbit_install_printed(${share}/zsh/site-functions _twinbit completion zsh)
  twinbit_install_printed(${share}/fish/vendor_completions.d twinbit.fish completion fish)
endif()
if(TARGET twinbit-view)
  # Where `twinbit view` looks, whatever CMAKE_INSTALL_LIBEXECDIR is.
  cmake_path(SET viewer_folder NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec)
  install(TARGETS twinbit-view RUNTIME DESTINATION ${viewer_folder} COMPONENT command)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/TwinbitDebian.cmake)
endif()
