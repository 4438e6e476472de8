jopt_layer(driver PUBLIC jopt_report PRIVATE Boost::program_options PkgConfig::tinyxml2)
target_compile_definitions(jopt_driver PRIVATE JOPT_VERSION="${PROJECT_VERSION}")

add_executable(jopt main.cpp)
target_link_libraries(jopt PRIVATE jopt_driver)
