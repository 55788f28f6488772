cmake_minimum_required(VERSION 3.25)
project(sengoku VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "Headless simulation and chart verification for SENGOKU TRANCE")

option(SENGOKU_WERROR "Treat compiler warnings as errors" OFF)
option(SENGOKU_SIM_ONLY "Build only sengoku::sim, which needs no other package" OFF)
set(SENGOKU_COLD_FLAGS "" CACHE STRING "More flags for the code that takes little of a run, such as -O1")
include(CMakeDependentOption)
# Another project only ever builds all of sengoku, which is quicker by folder.
cmake_dependent_option(SENGOKU_UNITY "Compile each folder as one file" OFF PROJECT_IS_TOP_LEVEL ON)
if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests and benchmarks" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(GNUInstallDirs)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Whether the compiler takes g++'s flags. MSVC and clang-cl do not.
set(gnu_flags 0)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(gnu_flags 1)
  # No -Wshadow in a unity build, where a file's locals would seem to hide its neighbours' constants.
  add_compile_options(-Wall -Wextra -Wpedantic $<$<NOT:$<BOOL:${SENGOKU_UNITY}>>:-Wshadow> -Wconversion
                      -Wno-sign-conversion -Wno-missing-field-initializers $<$<BOOL:${SENGOKU_WERROR}>:-Werror>)
  # g++ 12 wrongly sees overlapping copies in `"text" + std::string`.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

include(lib/cmake/sources.cmake)
add_subdirectory(lib)
if(SENGOKU_SIM_ONLY)
  return()
endif()
add_subdirectory(cli)
if(PROJECT_IS_TOP_LEVEL)
  include(lib/cmake/package.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
