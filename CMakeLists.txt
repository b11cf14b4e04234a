cmake_minimum_required(VERSION 3.22...3.31)
project(eigencluster VERSION 0.1.0 DESCRIPTION "Header-only spectral clustering" LANGUAGES CXX)

option(EIGENCLUSTER_BUILD_CLI "Build the command-line program" ${PROJECT_IS_TOP_LEVEL})
option(EIGENCLUSTER_BUILD_EXAMPLES "Build the examples, the benchmarks and the code in the docs"
       ${PROJECT_IS_TOP_LEVEL})
option(EIGENCLUSTER_BUILD_TESTS "Build the tests, if Catch2 is found" ${PROJECT_IS_TOP_LEVEL})
option(EIGENCLUSTER_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)

add_library(eigencluster INTERFACE)
add_library(eigencluster::eigencluster ALIAS eigencluster)
target_compile_features(eigencluster INTERFACE cxx_std_17)
target_include_directories(eigencluster INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(eigencluster INTERFACE Eigen3::Eigen Spectra::Spectra nanoflann::nanoflann
                                             Threads::Threads)

# The flags of this project's programs come first, so that the compiled library gets them too.
if(EIGENCLUSTER_BUILD_CLI OR EIGENCLUSTER_BUILD_EXAMPLES OR EIGENCLUSTER_BUILD_TESTS)
    include(cmake/programs.cmake)
endif()
include(cmake/compiled.cmake)
eigencluster_add_compiled(${PROJECT_SOURCE_DIR}/tools/compiled.cpp)
if(TARGET eigencluster_warnings)
    target_link_libraries(eigencluster_compiled PRIVATE eigencluster_warnings)
endif()

# The tests take longest to compile, so they start first.
if(EIGENCLUSTER_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(EIGENCLUSTER_BUILD_CLI)
    add_subdirectory(tools/report)
    add_subdirectory(tools/cli)
endif()
if(EIGENCLUSTER_BUILD_EXAMPLES)
    add_subdirectory(examples)
    add_subdirectory(tools/papers)
    add_subdirectory(tools/train)
endif()

if(EIGENCLUSTER_INSTALL)
    include(cmake/install.cmake)
endif()
