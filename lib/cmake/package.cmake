# What `cmake --install` and CPack give, beside the program.
include(CMakePackageConfigHelpers)
set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sengoku)

install(TARGETS sengoku_sim EXPORT sengokuSimTargets)
install(TARGETS sengoku_audio sengoku_all EXPORT sengokuTargets)
install(EXPORT sengokuSimTargets NAMESPACE sengoku:: DESTINATION ${config_dir})
install(EXPORT sengokuTargets NAMESPACE sengoku:: DESTINATION ${config_dir})
write_basic_package_version_file(sengokuConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES lib/cmake/sengokuConfig.cmake lib/cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/sengokuConfigVersion.cmake
        DESTINATION ${config_dir})

install(DIRECTORY lib/sengoku TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp"
        REGEX "/(editors|html|json_reader.hpp|json_fields.hpp)$" EXCLUDE)
install(DIRECTORY docs/schemas lib/lua DESTINATION ${CMAKE_INSTALL_DATADIR}/sengoku PATTERN host EXCLUDE)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sengoku maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only for linking with sengoku::sengoku.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "pkg-config, libfmt-dev, libsimdjson-dev, libpugixml-dev, libsndfile1-dev, libkissfft-dev, libutf8proc-dev, libcsv-dev, \
liblua5.4-dev, libuv1-dev")
include(CPack)
