include(CMakeFindDependencyMacro)

# Eigen comes first, so that Spectra's package settles on the same copy.
foreach(eigencluster_needs IN ITEMS Eigen3::Eigen Spectra::Spectra nanoflann::nanoflann)
    if(NOT TARGET ${eigencluster_needs})
        string(REGEX REPLACE "::.*" "" eigencluster_needs ${eigencluster_needs})
        find_dependency(${eigencluster_needs} CONFIG)
    endif()
endforeach()
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/eigencluster-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/compiled.cmake")
eigencluster_add_compiled("${CMAKE_CURRENT_LIST_DIR}/compiled.cpp")
