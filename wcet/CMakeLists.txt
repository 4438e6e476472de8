jopt_layer(wcet PUBLIC jopt_targets PRIVATE PkgConfig::clp)
