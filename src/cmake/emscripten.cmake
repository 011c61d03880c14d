# How the core is compiled to WebAssembly. A page has to fetch all of it, so size counts too.

set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
add_compile_options(-msimd128 -fwasm-exceptions -flto -fvisibility=hidden -fwhole-program-vtables
                    -fvirtual-function-elimination)
add_link_options(-msimd128 -fwasm-exceptions)
