# The library is static, so a program that links it needs what it links.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(PNG)
find_dependency(TBB)
find_dependency(Threads)
find_dependency(ZLIB)
include(${CMAKE_CURRENT_LIST_DIR}/plain-libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gridpath-targets.cmake)
