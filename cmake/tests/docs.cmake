# Compiles the C++ of README.md and docs/*.md into one program, and runs each page as a test.
# extract_docs.cmake says how the blocks are put together.

file(GLOB candidates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${candidates})
include(${CMAKE_CURRENT_LIST_DIR}/extract_docs.cmake)

set(includes "#include <eigencluster/eigencluster.hpp>\n")
set(definitions "")
set(dispatch "")
foreach(path IN LISTS candidates)
    cmake_path(RELATIVE_PATH path BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE page)
    string(MAKE_C_IDENTIFIER ${page} scope)
    eigencluster_extract_page(${path} ${scope} page_includes page_code)
    if(page_code)
        string(APPEND includes "${page_includes}")
        string(APPEND definitions "${page_code}")
        string(APPEND dispatch "    if (page == \"${page}\") return ${scope}::run_page();\n")
        eigencluster_add_scratch_test(${page} eigencluster_docs ${page})
    endif()
endforeach()

if(dispatch)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/docs.cpp.in docs.cpp @ONLY)
    eigencluster_add_program(eigencluster_docs ${CMAKE_CURRENT_BINARY_DIR}/docs.cpp)
    eigencluster_compile_quickly(eigencluster_docs)
    target_include_directories(eigencluster_docs PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # A block may name a value only to show it, and may reuse a name from the block before.
    if(NOT MSVC)
        set_property(SOURCE ${CMAKE_CURRENT_BINARY_DIR}/docs.cpp
                     PROPERTY COMPILE_OPTIONS -Wno-shadow -Wno-unused)
    endif()
    set_target_properties(eigencluster_docs PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()
