include(GNUInstallDirs)

set(share ${PROJECT_BINARY_DIR}/share)
install(TARGETS jopt)
install(FILES ${share}/jopt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${share}/jopt DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The jopt developers")
set(CPACK_PACKAGE_DESCRIPTION
  "jopt bounds the worst-case execution time of Java firmware for the Java\nOptimized Processor, lowers it within a limit on code size, and links and\nsimulates the result.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For java.lang.Object, where the inputs do not bring a class library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "default-jdk-headless | java-sdk-headless")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS graphviz)
include(CPack)
