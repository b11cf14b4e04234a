# Adds eigencluster as a subproject, and fails if that brings in anything but the library.

if(SUBDIRECTORY)
    add_subdirectory(${SUBDIRECTORY} eigencluster)
    set(folder ${SUBDIRECTORY})
else()
    include(FetchContent)
    FetchContent_Declare(eigencluster GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(eigencluster)
    set(folder ${eigencluster_SOURCE_DIR})
endif()

function(expect what actual expected)
    if(NOT actual STREQUAL expected)
        message(FATAL_ERROR "${what} is '${actual}', not '${expected}'")
    endif()
endfunction()

get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
expect("The list of targets" "${targets}" eigencluster)
get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
expect("The list of subfolders" "${subfolders}" "")

foreach(property IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
    get_property(value TARGET eigencluster PROPERTY INTERFACE_${property})
    expect(INTERFACE_${property} "${value}" "")
endforeach()
expect(CMAKE_BUILD_TYPE "${CMAKE_BUILD_TYPE}" "")
expect(CMAKE_CXX_FLAGS "${CMAKE_CXX_FLAGS}" "$ENV{CXXFLAGS}")
