find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)

add_executable(sengoku)
sengoku_cold_sources(sengoku *.cpp)
target_link_libraries(sengoku PRIVATE sengoku::sengoku CLI11::CLI11 fmt::fmt)
target_compile_definitions(sengoku PRIVATE SENGOKU_VERSION="${PROJECT_VERSION}")

install(TARGETS sengoku)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sengoku)
