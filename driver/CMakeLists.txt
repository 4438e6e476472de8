jopt_layer(driver PUBLIC jopt_report Boost::program_options)

add_executable(jopt main.cpp)
target_link_libraries(jopt PRIVATE jopt_driver)
