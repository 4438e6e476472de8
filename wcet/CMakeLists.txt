jopt_layer(wcet PUBLIC jopt_targets PRIVATE PkgConfig::clp nlohmann_json::nlohmann_json)
jopt_grammar(wcet facts/FlowFact.g4)
