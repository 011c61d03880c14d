# A project of its own that uses the library: an installed one, or one fetched from a repository.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(GRIDPATH_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(gridpath GIT_REPOSITORY ${GRIDPATH_REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(gridpath)
elseif(NOT TARGET gridpath::gridpath)
  find_package(gridpath 1 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE gridpath::gridpath)
