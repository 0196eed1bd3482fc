twinbit_add_library(text font.cc installed.cc lettering.cc shaping.cc typeface.cc unicode.cc)

twinbit_find_libraries(missing ${font_libraries})
if(missing)
  list(JOIN missing " " missing)
  message(FATAL_ERROR "Fonts need: ${missing}. Install those, or set TWINBIT_IO to OFF")
endif()
target_link_libraries(twinbit_text PUBLIC Twinbit::glyphs PRIVATE Twinbit::io ${font_libraries})

foreach(header hb-ft.h fribidi.h)
  string(MAKE_C_IDENTIFIER "TWINBIT_${header}_DIR" folder)
  find_path(${folder} ${header} PATH_SUFFIXES harfbuzz fribidi REQUIRED)
  target_include_directories(twinbit_text SYSTEM PRIVATE ${${folder}})
endforeach()
