pkg_check_modules(z3 REQUIRED IMPORTED_TARGET GLOBAL z3)
# It uses no analysis and no SSA, so it shares no bug with the passes that it checks.
jopt_layer(symbolic PUBLIC jopt_classfile PRIVATE PkgConfig::z3)
