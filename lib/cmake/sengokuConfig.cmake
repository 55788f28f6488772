# find_package(sengoku COMPONENTS sim) gives sengoku::sim alone, and needs no other package.
include(${CMAKE_CURRENT_LIST_DIR}/sengokuSimTargets.cmake)
if(NOT sengoku_FIND_COMPONENTS STREQUAL "sim")
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/sengokuTargets.cmake)
endif()
