jopt_layer(prepare PUBLIC jopt_targets)

# The supplement is compiled, and its classes become string literals.
find_package(Java 17 REQUIRED COMPONENTS Development)
set(supplement ${PROJECT_SOURCE_DIR}/supplement)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/generated/embedded_classes.cpp)
file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS ${supplement}/*.java)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DJAVAC=${Java_JAVAC_EXECUTABLE} -DSOURCES=${supplement}
    -DCLASSES=${CMAKE_CURRENT_BINARY_DIR}/classes -DOUTPUT=${embedded} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedJava.cmake
  DEPENDS ${java_sources} ${PROJECT_SOURCE_DIR}/cmake/EmbedJava.cmake
  COMMENT "Compiling the supplement")
target_sources(jopt_prepare PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
