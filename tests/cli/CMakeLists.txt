add_executable(eigencluster_cli_tests
               edge_list_test.cpp matrix_market_test.cpp npy_test.cpp parts_test.cpp text_table_test.cpp)
target_link_libraries(eigencluster_cli_tests
                      PRIVATE eigencluster_cli_parts eigencluster_catch_main eigencluster_warnings)
# Catch2's header is most of the compile time.
set_target_properties(eigencluster_cli_tests PROPERTIES UNITY_BUILD ON)
eigencluster_compile_quickly(eigencluster_cli_tests)
add_test(NAME cli_parts COMMAND eigencluster_cli_tests)

find_package(Python3 3.9 COMPONENTS Interpreter)
find_program(EIGENCLUSTER_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT Python3_FOUND OR NOT UNIX)
    message(STATUS "The tests of the whole program need Python 3 on Unix, and are left out")
    return()
endif()

foreach(suite IN ITEMS edges files inputs limits misreads options outputs report saving)
    add_test(NAME cli_${suite} COMMAND Python3::Interpreter -B -m unittest test_${suite}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set(environment EIGENCLUSTER=$<TARGET_FILE:eigencluster_cli> CHROMIUM=${EIGENCLUSTER_CHROMIUM}
                    SANITIZE=${EIGENCLUSTER_SANITIZE})
    set_tests_properties(cli_${suite} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
# The longest test starts first. Without a browser, CTest lists it as not run.
set_tests_properties(cli_report PROPERTIES COST 10)
if(NOT EIGENCLUSTER_CHROMIUM)
    set_tests_properties(cli_report PROPERTIES DISABLED ON)
endif()
