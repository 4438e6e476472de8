# jopt as a build step: the build fails if the controller can miss its deadline, as with -DDEADLINE=10us.
cmake_minimum_required(VERSION 3.21)
project(quadcopter NONE)

find_package(Java REQUIRED COMPONENTS Development)
include(UseJava)
find_program(JOPT jopt REQUIRED)
set(DEADLINE 200us CACHE STRING "The longest that one step of the controller may take")

set(CMAKE_JAVA_COMPILE_FLAGS -g)
file(GLOB sources CONFIGURE_DEPENDS src/app/*.java)
add_jar(app ${sources})

add_custom_command(OUTPUT fast.jar
  COMMAND ${JOPT} optimize app.jar @${PROJECT_SOURCE_DIR}/jopt.args --source-path ${PROJECT_SOURCE_DIR}/src
          --deadline ${DEADLINE} -o fast.jar --html report.html --depfile fast.jar.d
  DEPENDS app ${PROJECT_BINARY_DIR}/app.jar
  DEPFILE fast.jar.d
  VERBATIM)
add_custom_target(firmware ALL DEPENDS fast.jar)
