find_program(ANTLR4_EXECUTABLE antlr4 REQUIRED)
find_path(ANTLR4_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIBRARY antlr4-runtime REQUIRED)

# Gives `layer` the parser of a combined grammar, in the namespace jopt::generated. For `Name.g4`, the layer's
# sources include "generated/NameLexer.h" and "generated/NameParser.h". Its headers include neither.
function(jopt_grammar layer grammar)
  cmake_path(GET grammar STEM name)
  cmake_path(ABSOLUTE_PATH grammar)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(sources ${folder}/${name}Lexer.cpp ${folder}/${name}Parser.cpp)
  add_custom_command(
    OUTPUT ${sources} ${folder}/${name}Lexer.h ${folder}/${name}Parser.h
    COMMAND ${ANTLR4_EXECUTABLE} -Dlanguage=Cpp -Werror -no-listener -package jopt::generated
            -Xexact-output-dir -o ${folder} ${grammar}
    DEPENDS ${grammar}
    COMMENT "Generating the parser of ${name}.g4"
    VERBATIM)

  # Debian pairs generator 4.7 with runtime 4.9, and what the former writes is not C++20.
  set(parser jopt_${layer}_${name})
  add_library(${parser} STATIC ${sources})
  set_target_properties(${parser} PROPERTIES CXX_STANDARD 17 UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  target_compile_options(${parser} PRIVATE -w -Wno-error)
  target_include_directories(${parser} SYSTEM PUBLIC ${ANTLR4_INCLUDE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${parser} PUBLIC ${ANTLR4_LIBRARY})
  target_link_libraries(jopt_${layer} PRIVATE ${parser})
endfunction()
