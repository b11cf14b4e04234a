# For `pip install`, whose users cannot be asked to install C++ libraries: downloads the headers of those that
# the system lacks.

include(FetchContent)

function(eigencluster_fetch_missing package target folder repository tag)
    find_package(${package} CONFIG QUIET)
    if(TARGET ${target})
        return()
    endif()
    message(STATUS "${package} is not installed, so version ${tag} is fetched")
    string(TOLOWER ${package} name)
    # The folder has no CMakeLists.txt, which keeps the library's own tests and install rules out.
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW ON SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${${name}_SOURCE_DIR}/${folder})
endfunction()

eigencluster_fetch_missing(Eigen3 Eigen3::Eigen . https://gitlab.com/libeigen/eigen.git 3.4.0)
eigencluster_fetch_missing(Spectra Spectra::Spectra include https://github.com/yixuan/spectra.git v1.0.1)
eigencluster_fetch_missing(nanoflann nanoflann::nanoflann include https://github.com/jlblancoc/nanoflann.git v1.4.3)
eigencluster_fetch_missing(nlohmann_json nlohmann_json::nlohmann_json include https://github.com/nlohmann/json.git
                           v3.11.2)
