include(CMakePackageConfigHelpers)
set(top ${PROJECT_SOURCE_DIR})
set(data ${CMAKE_INSTALL_DATADIR}/gridpath)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/gridpath)

install(TARGETS gridpath_core gridpath_c EXPORT gridpath-core-targets)
install(EXPORT gridpath-core-targets NAMESPACE gridpath:: DESTINATION ${config})
write_basic_package_version_file(gridpath-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES gridpath-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gridpath-config-version.cmake
        DESTINATION ${config})
install(DIRECTORY ${top}/src/include/ TYPE INCLUDE)

if(NOT GRIDPATH_CORE_ONLY)
  install(TARGETS gridpath_io gridpath_tools EXPORT gridpath-targets)
  install(EXPORT gridpath-targets NAMESPACE gridpath:: DESTINATION ${config})
  install(FILES plain-libraries.cmake DESTINATION ${config})
  install(FILES ${top}/src/plugin/gridpath_plugin.h TYPE INCLUDE)
endif()

if(GRIDPATH_COMMAND)
  install(TARGETS gridpath)
  install(FILES ${PROJECT_BINARY_DIR}/gridpath.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/gridpath.bash RENAME gridpath
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(DIRECTORY ${top}/maps ${top}/scenarios ${top}/docs/schemas DESTINATION ${data})
  install(FILES ${top}/src/plugin/example.c ${top}/src/plugin/gppc_adapter.cpp
          DESTINATION ${data}/plugin)
  install(DIRECTORY ${top}/docs/ TYPE DOC)

  # A conda environment has its own Python, and matplotlib is installed for that one.
  if(DEFINED ENV{CONDA_PREFIX} AND EXISTS $ENV{CONDA_PREFIX}/bin/python3)
    set(python "/usr/bin/env python3")
  else()
    set(python /usr/bin/python3)
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${top}/scripts/plot.py)
  file(READ ${top}/scripts/plot.py script)
  string(REPLACE "#!/usr/bin/python3" "#!${python}" script "${script}")
  file(RELATIVE_PATH to_plots /prefix/${CMAKE_INSTALL_BINDIR} /prefix/${data}/python)
  string(REPLACE ../src/apps/python/gridpath ${to_plots} script "${script}")
  install(DIRECTORY ${top}/src/apps/python/gridpath/plots DESTINATION ${data}/python
          FILES_MATCHING PATTERN *.py PATTERN __pycache__ EXCLUDE)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/gridpath-plot "${script}")
  install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/gridpath-plot TYPE BIN)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The gridpath project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Finds paths on grid maps, checks every answer, and benchmarks algorithms.")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "python3-matplotlib")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libcsv-dev, libfmt-dev, libjpeg-dev, libpng-dev, libpugixml-dev, libxxhash-dev, \
libyaml-cpp-dev, libzstd-dev, zlib1g-dev")
include(CPack)
