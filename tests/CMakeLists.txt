find_package(Catch2 2.13 REQUIRED)

# Optimizing the tests' own code would take far longer than running it.
add_compile_options($<$<CONFIG:Release>:-O0>)

add_library(jopt_test_main OBJECT main.cpp)
set_target_properties(jopt_test_main PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(jopt_test_main PRIVATE Catch2::Catch2)

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(jopt_test_support STATIC ${support_sources})
target_link_libraries(jopt_test_support PUBLIC jopt_driver Catch2::Catch2 nlohmann_json::nlohmann_json PkgConfig::z3)
set_property(SOURCE support/paths.cpp PROPERTY COMPILE_DEFINITIONS
  JOPT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" JOPT_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program for each layer: build/test_<layer> takes Catch2's test names and tags.
foreach(layer classfile symbolic ir analysis targets prepare wcet schedule witness optimizer report driver)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*_test.cpp)
  add_executable(test_${layer} ${sources})
  target_link_libraries(test_${layer} PRIVATE jopt_test_main jopt_test_support)
  add_dependencies(test_${layer} jopt)
  add_test(NAME ${layer} COMMAND test_${layer})
endforeach()

# `./dev test` installs the package that drives the browser.
add_test(NAME page COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/report/page_test.js)
set_property(TEST page PROPERTY ENVIRONMENT
  JOPT=$<TARGET_FILE:jopt> NODE_PATH=${PROJECT_SOURCE_DIR}/.ci/js/node_modules)

add_subdirectory(fuzz)
