add_executable(eigencluster_cli_tests
               edge_list_test.cpp matrix_market_test.cpp npy_test.cpp parts_test.cpp report_test.cpp
               text_table_test.cpp)
target_link_libraries(eigencluster_cli_tests
                      PRIVATE eigencluster_cli_parts eigencluster_report eigencluster_catch_main eigencluster_warnings)
# Catch2's header is most of the compile time.
set_target_properties(eigencluster_cli_tests PROPERTIES UNITY_BUILD ON)
eigencluster_compile_quickly(eigencluster_cli_tests)
add_test(NAME cli_parts COMMAND eigencluster_cli_tests)

find_package(Python3 3.9 COMPONENTS Interpreter)
find_program(EIGENCLUSTER_CHROMIUM NAMES chromium chromium-browser google-chrome)
find_program(EIGENCLUSTER_FIREFOX NAMES firefox-esr firefox)
if(NOT Python3_FOUND OR NOT UNIX)
    message(STATUS "The tests of the whole program need Python 3 on Unix, and are left out")
    return()
endif()

function(eigencluster_add_suite name tests)
    add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest ${tests}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set(environment EIGENCLUSTER=$<TARGET_FILE:eigencluster_cli> SANITIZE=${EIGENCLUSTER_SANITIZE}
                    CHROMIUM=${EIGENCLUSTER_CHROMIUM} FIREFOX=${EIGENCLUSTER_FIREFOX})
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT "${environment}")
endfunction()

foreach(suite IN ITEMS edges files inputs limits misreads options outputs saving)
    eigencluster_add_suite(${suite} test_${suite})
endforeach()
foreach(browser IN ITEMS Chromium Firefox)
    eigencluster_add_suite(report_in_${browser} test_report.In${browser})
    # The longest tests start first. Without its browser, CTest lists one as not run.
    set_tests_properties(cli_report_in_${browser} PROPERTIES COST 10)
    string(TOUPPER ${browser} variable)
    if(NOT EIGENCLUSTER_${variable})
        set_tests_properties(cli_report_in_${browser} PROPERTIES DISABLED ON)
    endif()
endforeach()
