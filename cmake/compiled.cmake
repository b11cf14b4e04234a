# Defines eigencluster::compiled, for the source tree and for the installed package alike.
#
# The package ships the source file, not a binary. Eigen's matrices cross the library's boundary, so it has
# to be built with the user's compiler, flags and Eigen.
function(eigencluster_add_compiled source)
    if(TARGET eigencluster::compiled)
        return()
    endif()
    add_library(eigencluster_compiled STATIC EXCLUDE_FROM_ALL "${source}")
    target_link_libraries(eigencluster_compiled PUBLIC eigencluster::eigencluster)
    target_compile_definitions(eigencluster_compiled PUBLIC EIGENCLUSTER_COMPILED)
    set_target_properties(eigencluster_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Unoptimized, it has more sections than an object file of Windows holds. MinGW's large format is no
    # cure, because its assembler also limits the total length of their names.
    if(MSVC)
        target_compile_options(eigencluster_compiled PRIVATE /bigobj)
    elseif(MINGW)
        target_compile_options(eigencluster_compiled PRIVATE $<$<NOT:$<CONFIG:Release,MinSizeRel>>:-O2>)
    endif()

    # Not an alias: a user's library that links an imported target can be exported in turn.
    add_library(eigencluster::compiled INTERFACE IMPORTED GLOBAL)
    target_link_libraries(eigencluster::compiled INTERFACE eigencluster_compiled)
endfunction()
