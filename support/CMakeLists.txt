jopt_layer(support PUBLIC fmt::fmt Boost::headers PRIVATE TBB::tbb)

# Trials make and drop many small vectors, and glibc's allocator takes a fifth of the time for that.
if(NOT JOPT_SANITIZE AND NOT JOPT_FUZZ)
  pkg_check_modules(jemalloc REQUIRED IMPORTED_TARGET jemalloc)
  target_link_libraries(jopt_support PRIVATE PkgConfig::jemalloc)
  target_compile_definitions(jopt_support PRIVATE JOPT_JEMALLOC)
endif()
