jopt_layer(wcet PUBLIC jopt_targets PRIVATE jopt_symbolic PkgConfig::clp nlohmann_json::nlohmann_json)
jopt_grammar(wcet facts/FlowFact.g4)
# ANTLR's headers undefine EOF, which those of Boost need.
set_source_files_properties(facts/syntax.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
