# These come without CMake packages, or with ones whose targets differ by version. As targets, they
# are looked for again wherever gridpath is used.
foreach(plain IN ITEMS csv pugixml xxhash yaml-cpp zstd)
  if(NOT TARGET gridpath::${plain})
    find_library(GRIDPATH_${plain}_LIBRARY ${plain} REQUIRED)
    add_library(gridpath::${plain} UNKNOWN IMPORTED)
    set_target_properties(gridpath::${plain} PROPERTIES IMPORTED_LOCATION
                                                        ${GRIDPATH_${plain}_LIBRARY})
  endif()
endforeach()
