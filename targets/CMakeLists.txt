jopt_layer(targets PUBLIC jopt_analysis PRIVATE PkgConfig::tinyxml2)
