# Builds every *_test.cpp of the library into one program.
#
# Most of a file's compile time is Catch2 and the parts of Eigen that all use, so they are joined into one.
# Names at namespace scope, anonymous namespaces included, must therefore differ between test files.

set(EIGENCLUSTER_TEST_TAGS "" CACHE STRING "Build only the library's test files that use one of these tags")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(FILTER sources EXCLUDE REGEX "^cli/")

if(EIGENCLUSTER_TEST_TAGS)
    list(JOIN EIGENCLUSTER_TEST_TAGS "|" any_tag)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
    foreach(source IN LISTS sources)
        file(STRINGS ${source} tagged REGEX "\\[(${any_tag})\\]")
        if(NOT tagged)
            list(REMOVE_ITEM sources ${source})
        endif()
    endforeach()
endif()

set(test_spec "")
if(EIGENCLUSTER_SANITIZE MATCHES thread)
    set(test_spec "[threads]~[large]")
elseif(EIGENCLUSTER_SANITIZE)
    set(test_spec "~[large]")
endif()

if(sources)
    eigencluster_add_program(eigencluster_tests ${sources})
    target_link_libraries(eigencluster_tests PRIVATE eigencluster_catch_main)
    set_target_properties(eigencluster_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    eigencluster_compile_quickly(eigencluster_tests)
    # CMake garbles a name with a semicolon or an unpaired bracket. Catch2 2 would then run nothing, and pass.
    catch_discover_tests(eigencluster_tests TEST_SPEC ${test_spec}
                         PROPERTIES LABELS library FAIL_REGULAR_EXPRESSION "No test cases matched")
endif()
