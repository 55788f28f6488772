find_package(CLI11 2.1 REQUIRED)
find_package(fmt 9 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sengoku ${sources})
target_link_libraries(sengoku PRIVATE sengoku::sengoku CLI11::CLI11 fmt::fmt)
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS SENGOKU_VERSION="${PROJECT_VERSION}")

install(TARGETS sengoku)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sengoku)
