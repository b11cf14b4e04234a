# Finds what the library needs, unless a parent project has supplied it already.

# No version: Eigen's package rejects 5.0 when asked for 3.4.
if(NOT TARGET Eigen3::Eigen)
    find_package(Eigen3 CONFIG REQUIRED)
endif()

if(NOT TARGET Spectra::Spectra)
    if(TARGET Spectra)
        # Added as a subproject, Spectra defines no namespaced target.
        add_library(Spectra::Spectra ALIAS Spectra)
    else()
        find_package(Spectra CONFIG REQUIRED)
    endif()
endif()

if(NOT TARGET nanoflann::nanoflann)
    find_package(nanoflann CONFIG REQUIRED)
endif()

find_package(Threads REQUIRED)
