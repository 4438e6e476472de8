jopt_layer(classfile PUBLIC jopt_support PRIVATE PkgConfig::libzip)
