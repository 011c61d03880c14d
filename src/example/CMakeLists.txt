# A project of its own that uses the core: an installed one, or one fetched from a repository.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C CXX)

if(GRIDPATH_REPOSITORY)
  include(FetchContent)
  set(GRIDPATH_CORE_ONLY ON CACHE BOOL "")
  FetchContent_Declare(gridpath GIT_REPOSITORY ${GRIDPATH_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(gridpath)
elseif(NOT TARGET gridpath::core)
  find_package(gridpath 1 REQUIRED COMPONENTS core c)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE gridpath::core)

add_executable(game_in_c game.c)
target_link_libraries(game_in_c PRIVATE gridpath::c)
