find_package(ZLIB REQUIRED)

jopt_layer(classfile PUBLIC jopt_support PRIVATE PkgConfig::libzip ZLIB::ZLIB Boost::headers)
