# A user's project. tests/consumers/run copies it out of the source tree and builds it in several ways.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(KIND eigencluster CACHE STRING "The target to link: eigencluster or compiled")

if(SUBDIRECTORY OR GIT_URL)
    include(subproject.cmake)
else()
    find_package(eigencluster 0.1 CONFIG REQUIRED)
    find_package(eigencluster CONFIG REQUIRED)  # As when another dependency asks for it too.
    # The compiler hides warnings in system headers, which is what imported ones are by default.
    set_target_properties(eigencluster::eigencluster PROPERTIES SYSTEM OFF)
endif()

add_library(own STATIC single_precision.cpp)
target_link_libraries(own PUBLIC eigencluster::${KIND})
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE own)
if(KIND STREQUAL compiled)
    install(TARGETS own EXPORT own)
    install(EXPORT own DESTINATION share/own)

    # This must not link. Eigen's allocator is the one that -march=native gives on a processor with AVX.
    add_executable(other_flags EXCLUDE_FROM_ALL main.cpp)
    target_link_libraries(other_flags PRIVATE own)
    target_compile_definitions(other_flags PRIVATE EIGEN_MAX_ALIGN_BYTES=32)
endif()
if(EXPECT_NEW_DEPENDENCIES)
    target_compile_definitions(consumer PRIVATE EXPECT_NEW_DEPENDENCIES)
endif()

if(HEADERS)
    file(GLOB_RECURSE headers RELATIVE ${HEADERS} ${HEADERS}/eigencluster/*.hpp)
    add_library(each_header OBJECT)
    target_link_libraries(each_header PRIVATE eigencluster::eigencluster)
    # Each then includes the least.
    target_compile_definitions(each_header PRIVATE EIGENCLUSTER_COMPILED)
    foreach(header IN LISTS headers)
        # Twice, to prove its include guard.
        file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
        target_sources(each_header PRIVATE ${PROJECT_BINARY_DIR}/${header}.cpp)
    endforeach()
endif()
