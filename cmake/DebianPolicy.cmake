# CPack runs this on the staged files, to do what Debian's policy asks and `cmake --install` must not.

function(compress file)
  execute_process(COMMAND gzip --best --no-name --force ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(ENV{LC_ALL} C)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(part program development c)
  set(usr ${CPACK_TEMPORARY_DIRECTORY}/${part}${CPACK_PACKAGING_INSTALL_PREFIX})
  if(NOT EXISTS ${usr})
    continue()
  endif()
  string(TOUPPER ${part} upper)
  set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  set(docs ${usr}/share/doc/${package})
  file(MAKE_DIRECTORY ${docs})
  file(COPY_FILE ${CPACK_TWINBIT_LICENSE} ${docs}/copyright)
  file(REMOVE ${docs}/LICENSE)
  file(WRITE ${docs}/changelog
    "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Built from Twinbit's source by CPack.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
  compress(${docs}/changelog)

  file(GLOB pages ${usr}/share/man/man1/*.1)
  foreach(page IN LISTS pages)
    compress(${page})
  endforeach()
  if(EXISTS ${usr}/libexec/twinbit-view)
    file(WRITE ${usr}/share/lintian/overrides/${package}
      "# Only `twinbit view` starts it, and twinbit(1) covers that.\n"
      "${package}: no-manual-page [usr/libexec/twinbit-view]\n")
  endif()
  if(part STREQUAL "c")
    file(WRITE ${usr}/share/lintian/overrides/${package}
      "# CPack writes these scripts for any shared library.\n"
      "${package}: maintscript-calls-ldconfig\n")
  endif()
  # Debian's zsh reads site-functions only under /usr/local.
  if(EXISTS ${usr}/share/zsh/site-functions)
    file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
  endif()
endforeach()
