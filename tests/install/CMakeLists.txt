# A project that uses sengoku, by find_package or, given SENGOKU_GIT, by FetchContent.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(SENGOKU_GIT)
  include(FetchContent)
  FetchContent_Declare(sengoku GIT_REPOSITORY ${SENGOKU_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(sengoku)
else()
  find_package(sengoku 1 REQUIRED COMPONENTS ${CONSUMES})
endif()

add_executable(consumer uses_${CONSUMES}.cpp)
target_link_libraries(consumer PRIVATE sengoku::${CONSUMES})
