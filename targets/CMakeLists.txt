jopt_layer(targets PUBLIC jopt_analysis PRIVATE PkgConfig::tinyxml2)
jopt_grammar(targets description/CostFormula.g4)

# The shipped descriptions become string literals.
foreach(name jop jvm)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.xml)
  file(READ ${name}.xml xml)
  string(APPEND shipped_descriptions "{\"${name}\", R\"xml(${xml})xml\"},")
endforeach()
configure_file(description/shipped.cpp.in generated/shipped.cpp @ONLY)
target_sources(jopt_targets PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated/shipped.cpp)
