# sengoku_library(TARGET NAME FOLDER...): the folders' sources as sengoku::NAME.
function(sengoku_library target name)
  add_library(${target} STATIC)
  list(TRANSFORM ARGN REPLACE "(.+)" "sengoku/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  sengoku_sources(${target} ${patterns})
  add_library(sengoku::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
endfunction()

sengoku_library(sengoku_sim sim base game)
sengoku_hot_sources(sengoku_sim sengoku/sim/*.cpp sengoku/players/*.cpp)
target_compile_features(sengoku_sim PUBLIC cxx_std_20)
# Public, because the clock is inlined into its callers, and a fused multiply-add would change its results.
# MSVC fuses none unless it is asked to.
target_compile_options(sengoku_sim PUBLIC $<${gnu_flags}:$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>>)
target_include_directories(sengoku_sim PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(SENGOKU_SIM_ONLY)
  return()
endif()
include(cmake/dependencies.cmake)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(FastFloat REQUIRED)

sengoku_library(sengoku_audio audio)
sengoku_hot_sources(sengoku_audio sengoku/audio/*.cpp)
target_link_libraries(sengoku_audio PUBLIC sengoku_sim
                      PRIVATE fmt::fmt PkgConfig::sengoku_sndfile PkgConfig::sengoku_kissfft)

sengoku_library(sengoku_all sengoku system lua checks plays regress learn formats/editors report/json)
sengoku_hot_sources(sengoku_all sengoku/formats/*.cpp)
# At -O3, g++ 12 wrongly sees the other members of a std::variant being read.
set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource-formats.cpp sengoku/formats/record_reader.cpp APPEND
             PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
sengoku_cold_sources(sengoku_all sengoku/project/*.cpp sengoku/report/*.cpp sengoku/report/html/*.cpp)
target_link_libraries(sengoku_all PUBLIC sengoku_sim sengoku_audio Threads::Threads
                      PRIVATE fmt::fmt simdjson::simdjson pugixml::pugixml PkgConfig::sengoku_utf8proc
                              sengoku::csv sengoku::lua PkgConfig::sengoku_uv
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)

# The program carries lib/lua, so it needs no files beside it.
file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lua lua/*.lua)
foreach(file IN LISTS lua_files)
  file(READ lua/${file} text)
  string(APPEND shipped_files "  if (file == \"${file}\") return R\"lua(${text})lua\";\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS lua/${file})
endforeach()
configure_file(cmake/shipped_lua.cpp.in shipped_lua.cpp @ONLY)
target_sources(sengoku_all PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shipped_lua.cpp)
