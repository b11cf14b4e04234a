find_package(CLI11 CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(ZLIB REQUIRED)
find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
find_library(LIBCSV_LIBRARY csv REQUIRED)

# The readers stand alone, so that they can be fuzzed without the pipeline.
add_library(eigencluster_cli_read STATIC
            read/bytes.cpp read/cell.cpp read/columns.cpp read/dataset.cpp read/decimals.cpp read/edge_layout.cpp
            read/edge_list.cpp read/globe.cpp read/layout.cpp read/matrix_market.cpp read/node_names.cpp
            read/npy.cpp read/other_formats.cpp read/records.cpp read/row_keys.cpp read/text_table.cpp)
target_include_directories(eigencluster_cli_read PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(eigencluster_cli_read SYSTEM PUBLIC ${LIBCSV_INCLUDE_DIR})
target_link_libraries(eigencluster_cli_read PUBLIC eigencluster::eigencluster ${LIBCSV_LIBRARY}
                      PRIVATE FastFloat::fast_float Iconv::Iconv ZLIB::ZLIB eigencluster_warnings)

# All else that has unit tests.
add_library(eigencluster_cli_parts STATIC
            arguments.cpp explain.cpp input.cpp progress.cpp standardize.cpp
            write/output_files.cpp write/row_writer.cpp write/temporary_file.cpp)
target_compile_definitions(eigencluster_cli_parts PRIVATE EIGENCLUSTER_CLI_VERSION="${PROJECT_VERSION}")
target_link_libraries(eigencluster_cli_parts PUBLIC eigencluster_cli_read
                      PRIVATE CLI11::CLI11 eigencluster_warnings)

add_executable(eigencluster_cli
               main.cpp fit.cpp saved.cpp write/command.cpp write/page.cpp write/summary.cpp
               write/tables.cpp)
target_link_libraries(eigencluster_cli PRIVATE eigencluster_cli_parts eigencluster_policies eigencluster_report
                                               eigencluster_warnings)
set_target_properties(eigencluster_cli PROPERTIES OUTPUT_NAME eigencluster INSTALL_RPATH_USE_LINK_PATH ON)
# Most of their compile time is the headers that they share.
set_target_properties(eigencluster_cli eigencluster_cli_parts eigencluster_cli_read
                      PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(EIGENCLUSTER_INSTALL)
    install(TARGETS eigencluster_cli)
endif()
