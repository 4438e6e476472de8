jopt_layer(driver PUBLIC jopt_report PRIVATE Boost::program_options PkgConfig::tinyxml2)
target_compile_definitions(jopt_driver PRIVATE JOPT_VERSION="${PROJECT_VERSION}")

add_executable(jopt main.cpp)
target_link_libraries(jopt PRIVATE jopt_driver)

# The program writes its own man page and completion, so they cannot go stale.
add_custom_command(TARGET jopt POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E make_directory share
  COMMAND jopt help --man > share/jopt.1
  COMMAND jopt help --bash-completion > share/jopt
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
