# Runs while a wheel for Linux is installed, and copies into it the shared libraries that it links.
# The caller sets `module` and `command` to the built files, and `patchelf` to that program.

set(package "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/gridpath")
set(c_library "^(ld-|lib(c|dl|m|mvec|pthread|resolv|rt|util)\\.(so|musl))")
set(cxx_runtime "^lib(stdc\\+\\+|gcc_s|c\\+\\+|c\\+\\+abi)\\.so")

file(GET_RUNTIME_DEPENDENCIES MODULES "${module}" EXECUTABLES "${command}"
     RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX ambiguous
     PRE_EXCLUDE_REGEXES "${c_library}")
foreach(name IN LISTS ambiguous_FILENAMES)
  list(GET ambiguous_${name} 0 first)
  list(APPEND libraries "${first}")
endforeach()

function(patch file)
  execute_process(COMMAND "${patchelf}" ${ARGN} "${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# A process loads one library of each name, so the copies get names that no other package uses. The
# C++ runtime is the exception, since two of them in one process share symbols. The module uses the
# one that NumPy has loaded, and only the command uses the copy.
file(MAKE_DIRECTORY "${package}/libs/runtime")
foreach(library IN LISTS libraries)
  get_filename_component(name "${library}" NAME)
  if(name MATCHES "${cxx_runtime}")
    file(COPY_FILE "${library}" "${package}/libs/runtime/${name}")
  else()
    set(copy "${package}/libs/gridpath-${name}")
    file(COPY_FILE "${library}" "${copy}")
    file(CHMOD "${copy}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    patch("${copy}" --set-soname gridpath-${name})
    list(APPEND copies "${copy}")
    list(APPEND new_names --replace-needed ${name} gridpath-${name})
  endif()
endforeach()

# Unlike a RUNPATH, an RPATH leaves the interpreter's own RPATH in force, by which a conda
# environment finds its C++ runtime.
function(link_to_copies file folders)
  patch("${file}" ${new_names})
  patch("${file}" --force-rpath --set-rpath "${folders}")
endfunction()

foreach(copy IN LISTS copies)
  link_to_copies("${copy}" "$ORIGIN")
endforeach()
get_filename_component(module_name "${module}" NAME)
link_to_copies("${package}/${module_name}" "$ORIGIN/libs")
link_to_copies("${package}/gridpath" "$ORIGIN/libs:$ORIGIN/libs/runtime")
