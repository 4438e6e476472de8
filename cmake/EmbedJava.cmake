# A script: compiles each folder of SOURCES with JAVAC into CLASSES, and writes embeddedClasses() into OUTPUT.
file(REMOVE_RECURSE ${CLASSES})
# Each folder is compiled against the JDK, and against the declarations that only the compiler needs.
foreach(folder methods types core arithmetic)
  file(GLOB_RECURSE sources ${SOURCES}/${folder}/*.java)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${JAVAC} --release 8 -g:source,lines -Xlint:all -Werror -encoding UTF-8
    -sourcepath ${SOURCES}/declared -implicit:none -d ${CLASSES}/${folder} ${sources})
  file(GLOB_RECURSE classes RELATIVE ${CLASSES}/${folder} ${CLASSES}/${folder}/*.class)
  foreach(class ${classes})
    file(READ ${CLASSES}/${folder}/${class} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes ${bytes})
    string(REGEX REPLACE "\\.class$" "" name ${class})
    string(APPEND rows "    {\"${folder}\", \"${name}\", \"${bytes}\"sv},\n")
  endforeach()
endforeach()
file(WRITE ${OUTPUT} "#include \"prepare/supplement/embedded.h\"

std::span<const jopt::EmbeddedClass> jopt::embeddedClasses() {
  using namespace std::literals;
  static constexpr EmbeddedClass classes[] = {
${rows}  };
  return classes;
}
")
