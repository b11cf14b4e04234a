# How this project's own programs are compiled. None of it reaches a user of the library.

option(EIGENCLUSTER_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)
option(EIGENCLUSTER_NATIVE "Optimize for this processor; the programs may not run on another" OFF)
set(EIGENCLUSTER_SANITIZE "" CACHE STRING "Value for -fsanitize, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# The headers are C++17, for the users' sake, and so are their tests, which older compilers for other platforms
# build with this set to 17. All else is C++23.
if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 23)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if((EIGENCLUSTER_BUILD_CLI OR EIGENCLUSTER_BUILD_EXAMPLES OR EIGENCLUSTER_BUILD_PYTHON)
   AND ((CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
        OR (CMAKE_CXX_COMPILER_ID STREQUAL Clang AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 22)))
    message(FATAL_ERROR "The program, the examples and the Python package need GCC 16 or Clang 22, but this is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. The library alone needs only C++17.")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(eigencluster_warnings INTERFACE)
if(MSVC)
    add_compile_options(/bigobj)
    target_compile_options(eigencluster_warnings INTERFACE
                           /W4 $<$<BOOL:${EIGENCLUSTER_WARNINGS_AS_ERRORS}>:/WX>)
else()
    target_compile_options(eigencluster_warnings INTERFACE -Wall -Wextra -Wconversion -Wshadow
                           $<$<BOOL:${EIGENCLUSTER_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

if(EIGENCLUSTER_NATIVE)
    add_compile_options(-march=native)
endif()

if(EIGENCLUSTER_SANITIZE)
    add_compile_options(-fsanitize=${EIGENCLUSTER_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${EIGENCLUSTER_SANITIZE})
endif()

function(eigencluster_add_program target)
    add_executable(${target} ${ARGN})
    target_link_libraries(${target} PRIVATE eigencluster::compiled eigencluster_warnings)
endfunction()

# For code whose own speed does not matter: the work is done in the compiled library.
function(eigencluster_compile_quickly target)
    if(MINGW)  # See compiled.cmake.
        target_compile_options(${target} PRIVATE -O1)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
    endif()
endfunction()

# Runs a command as a test in a folder of its own, so that it may write files.
function(eigencluster_add_scratch_test name)
    set(folder ${PROJECT_BINARY_DIR}/scratch/${name})
    file(MAKE_DIRECTORY ${folder})
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${folder})
endfunction()
