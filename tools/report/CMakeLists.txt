if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json CONFIG REQUIRED)
endif()

# The page has to be one file, so its modules become one script. Each comes after those that it imports.
set(modules dom data state format colors scales frame view scatter tip tree traits clusters diagram eigenvalues
            main)
list(TRANSFORM modules REPLACE ".+" "page/\\0.js")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.html page/page.css ${modules})
set(page_js "")
foreach(module IN LISTS modules)
    file(READ ${module} source)
    string(APPEND page_js "\n${source}")
endforeach()
string(REGEX REPLACE "\nimport [^\n]*" "" page_js "${page_js}")
string(REPLACE "\nexport " "\n" page_js "${page_js}")
file(READ page/page.css page_css)
file(READ page/page.html page_html)
string(CONFIGURE "${page_html}" page @ONLY)
string(HEX "${page}" page_bytes)
string(REGEX REPLACE "(..)" "0x\\1," page_bytes "${page_bytes}")
configure_file(page.cpp.in page.cpp @ONLY)

add_library(eigencluster_report STATIC
            counts.cpp encode.cpp layout.cpp links.cpp picture.cpp principal_axes.cpp report.cpp sample.cpp
            tree_top.cpp ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
target_include_directories(eigencluster_report PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(eigencluster_report PUBLIC eigencluster::compiled nlohmann_json::nlohmann_json
                      PRIVATE eigencluster_warnings)
set_target_properties(eigencluster_report PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON
                                                     UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/page.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
