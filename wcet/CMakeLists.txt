jopt_layer(wcet PUBLIC jopt_targets PRIVATE PkgConfig::clp)
jopt_grammar(wcet facts/FlowFact.g4)
