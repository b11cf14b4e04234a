# Script: succeeds if COMPILER, given the folders INCLUDES, rejects SOURCE with the expected text.
cmake_minimum_required(VERSION 4.4)

file(READ ${SOURCE} code)
if(NOT code MATCHES "^// expect: ([^\r\n]+)")
    message(FATAL_ERROR "${SOURCE} must start with `// expect: TEXT`")
endif()
set(expected "${CMAKE_MATCH_1}")

list(FILTER INCLUDES INCLUDE REGEX .)
list(TRANSFORM INCLUDES PREPEND -I)
execute_process(COMMAND ${COMPILER} -std=c++17 -fsyntax-only -DEIGENCLUSTER_COMPILED ${INCLUDES} ${SOURCE}
                RESULT_VARIABLE status ERROR_VARIABLE diagnostics)
if(status EQUAL 0)
    message(FATAL_ERROR "${SOURCE} compiled, but should have failed with: ${expected}")
endif()

# Compilers also quote source lines, where the text could stand without being the error.
string(REGEX MATCHALL "error: [^\n]*" errors "${diagnostics}")
string(FIND "${errors}" "${expected}" position)
if(position EQUAL -1)
    message(NOTICE "${diagnostics}")
    message(FATAL_ERROR "${SOURCE} failed, but no error says: ${expected}")
endif()
