option(EIGENCLUSTER_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

foreach(reader IN ITEMS text npy matrix_market edge_list)
    add_executable(replay_${reader} ${reader}.cpp entry.cpp replay.cpp)
    target_link_libraries(replay_${reader} PRIVATE eigencluster_cli_read eigencluster_warnings)
    add_test(NAME fuzz_corpus_${reader} COMMAND replay_${reader} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${reader})

    if(EIGENCLUSTER_FUZZ)
        add_executable(fuzz_${reader} ${reader}.cpp entry.cpp)
        target_link_libraries(fuzz_${reader} PRIVATE eigencluster_cli_read eigencluster_warnings)
        target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
    endif()
endforeach()

if(EIGENCLUSTER_FUZZ)
    set(sanitizers -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
    target_compile_options(eigencluster_cli_read PUBLIC ${sanitizers})
    target_link_options(eigencluster_cli_read PUBLIC ${sanitizers})
endif()
