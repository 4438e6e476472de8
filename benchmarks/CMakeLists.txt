add_executable(jopt_benchmark benchmark.cpp)
target_link_libraries(jopt_benchmark PRIVATE jopt_test_support)
add_dependencies(jopt_benchmark jopt)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS programs/*.java)
add_custom_command(OUTPUT classes.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND javac --release 8 -g -d classes ${programs}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${programs}
  COMMENT "Compiling the benchmark's programs")
add_custom_target(benchmark_classes ALL DEPENDS classes.stamp)

# The manifest names the classes and the sources as its neighbours.
configure_file(manifest.json manifest.json COPYONLY)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/programs ${CMAKE_CURRENT_BINARY_DIR}/programs SYMBOLIC)

add_test(NAME benchmark COMMAND jopt_benchmark manifest.json --bounds ${CMAKE_CURRENT_SOURCE_DIR}/bounds.json)
