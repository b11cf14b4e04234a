# Builds every *_test.cpp of the library into one program.
#
# Most of a file's compile time is Catch2 and the parts of Eigen that all use, so they are joined into one.
# Names at namespace scope, anonymous namespaces included, must therefore differ between test files.

set(EIGENCLUSTER_TEST_TAG "" CACHE STRING "Build and run only the library's tests with this tag")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER sources EXCLUDE REGEX "^cli/")

set(test_spec "")
if(EIGENCLUSTER_TEST_TAG)
    set(test_spec "[${EIGENCLUSTER_TEST_TAG}]")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
    foreach(source IN LISTS sources)
        file(STRINGS ${source} tagged REGEX "\\[${EIGENCLUSTER_TEST_TAG}\\]")
        if(NOT tagged)
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
endif()
if(EIGENCLUSTER_SANITIZE)
    string(APPEND test_spec "~[large]")
endif()

if(sources)
    eigencluster_add_program(eigencluster_tests ${sources})
    target_link_libraries(eigencluster_tests PRIVATE eigencluster_catch_main)
    set_target_properties(eigencluster_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    eigencluster_compile_quickly(eigencluster_tests)
    # A check at each use of a pointer is slow to compile. The library's own file keeps them.
    if(EIGENCLUSTER_SANITIZE MATCHES undefined)
        target_compile_options(eigencluster_tests PRIVATE -fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
    endif()
    # CMake garbles a name with a semicolon or an unpaired bracket. Catch2 2 would then run nothing, and pass.
    catch_discover_tests(eigencluster_tests TEST_SPEC ${test_spec}
                         PROPERTIES LABELS library FAIL_REGULAR_EXPRESSION "No test cases matched")
endif()
