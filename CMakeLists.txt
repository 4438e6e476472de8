cmake_minimum_required(VERSION 3.25)
project(jopt VERSION 0.2.0 DESCRIPTION "WCET analyser and optimizer for JOP" LANGUAGES CXX)

option(JOPT_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CXX_FLAGS)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 20)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Aggregates here give their members defaults, so naming only some of them is no mistake.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers -ffp-contract=off)
# GCC 12 finds these faults in small_vector, optional and string where there are none.
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread;-Wno-stringop-overflow;-Wno-array-bounds>"
                    "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized;-Wno-free-nonheap-object>")
# Clang takes this libstdc++'s std::stable_sort for a use of a deprecated function.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

find_package(Boost REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(clp REQUIRED IMPORTED_TARGET clp)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)

include(cmake/Antlr.cmake)
include(cmake/Layer.cmake)
include(cmake/Sanitizers.cmake)

# Each layer may use only those before it.
foreach(layer support classfile symbolic ir analysis targets prepare wcet schedule witness optimizer report driver)
  add_subdirectory(${layer})
endforeach()

if(JOPT_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()

include(cmake/Package.cmake)
