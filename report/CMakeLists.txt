jopt_layer(report PUBLIC jopt_optimizer jopt_schedule jopt_witness nlohmann_json::nlohmann_json PRIVATE PkgConfig::tinyxml2)

file(READ html/web/page.css style)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/web/page.css)
set(script "")
foreach(part data elements keyboard view table focus flame listing source code dock overview methods advice curve
    decisions names page)
  file(READ html/web/${part}.js text)
  string(APPEND script "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/web/${part}.js)
endforeach()
configure_file(html/assets.cpp.in generated/assets.cpp @ONLY)
target_sources(jopt_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/assets.cpp)
