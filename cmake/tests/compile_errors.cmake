# Each tests/compile_errors/*.cpp must be rejected with the text in its first line, `// expect: TEXT`.

if(MSVC)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS compile_errors/*.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_test(NAME compile_errors/${name}
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DSOURCE=${source}
                     "-DINCLUDES=$<TARGET_PROPERTY:eigencluster,INTERFACE_INCLUDE_DIRECTORIES>"
                     -P ${CMAKE_CURRENT_LIST_DIR}/expect_compile_error.cmake)
    set_tests_properties(compile_errors/${name} PROPERTIES LABELS compile_errors)
endforeach()
