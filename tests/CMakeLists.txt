find_package(doctest 2.4 REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(sengoku_test_support STATIC ${support})
target_include_directories(sengoku_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sengoku_test_support PUBLIC sengoku::sengoku fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(sengoku_test_support PRIVATE SENGOKU_ROOT="${PROJECT_SOURCE_DIR}")

add_library(sengoku_test_main OBJECT main.cpp)
target_link_libraries(sengoku_test_main PUBLIC sengoku_test_support doctest::doctest)
target_compile_definitions(sengoku_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# One program for each folder of tests.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
foreach(source IN LISTS tests)
  string(REGEX MATCH "^[^/]+" folder ${source})
  if(NOT TARGET ${folder}_tests)
    add_executable(${folder}_tests)
    target_link_libraries(${folder}_tests PRIVATE sengoku_test_main)
    # The code under test is optimised; optimising the assertions too would only slow the build.
    target_compile_options(${folder}_tests PRIVATE -O0)
    add_test(NAME ${folder} COMMAND ${folder}_tests)
  endif()
  target_sources(${folder}_tests PRIVATE ${source})
endforeach()

file(GLOB tools CONFIGURE_DEPENDS tools/*.cpp)
foreach(source IN LISTS tools)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sengoku_test_support)
endforeach()
