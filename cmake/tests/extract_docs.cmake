# Turns the C++ blocks of a Markdown page into a function, <scope>::run_page.
#
#   ```cpp                 Statements. The blocks of a page run in order; each sees the variables of
#                          those before it, and may declare the same names again.
#   ```cpp with main()     A whole program, which must end with `int main() {...}` and return 0.
#   ```cpp declarations    Types, templates and functions, at namespace scope for the whole page.
#
# #include lines move to the top of the file. A block inside an HTML comment counts too, which hides
# set-up from the reader. Errors and failed asserts name the page and its line.
#
# The text is always quoted and never made a list, because C++ is full of semicolons.

function(eigencluster_extract_page path scope includes_out code_out)
    file(READ ${path} page)
    set(rest "${page}")
    foreach(part IN ITEMS includes declarations statements closers)
        set(${part} "")
    endforeach()

    while(rest MATCHES "```(cpp|c\\+\\+) *([^\n]*)\n(.*)")
        set(kind "${CMAKE_MATCH_2}")
        set(rest "${CMAKE_MATCH_3}")
        eigencluster_line_of_tail("${page}" "${rest}" line)
        string(FIND "${rest}" "```" end)
        if(end EQUAL -1)
            message(FATAL_ERROR "${path}:${line}: the block is never closed")
        endif()
        string(SUBSTRING "${rest}" 0 ${end} block)
        string(SUBSTRING "${rest}" ${end} -1 rest)

        set(include_pattern "#include *[<\"][^>\"]+[>\"]")
        string(REGEX MATCHALL "${include_pattern}" found "${block}")
        list(JOIN found "\n" found)
        string(APPEND includes "${found}\n")
        string(REGEX REPLACE "${include_pattern}" "" block "${block}")
        set(block "#line ${line} \"${path}\"\n${block}")

        if(kind STREQUAL "declarations")
            string(APPEND declarations "${block}")
        elseif(NOT kind STREQUAL "")
            message(FATAL_ERROR "${path}:${line}: unknown kind of block, '${kind}'")
        elseif(block MATCHES "int main\\(")
            # Only the real main may leave out its return.
            string(REGEX REPLACE "}[ \n]*$" "return 0; }\n" block "${block}")
            string(APPEND declarations "namespace line_${line} {\n${block}}\n")
            string(APPEND statements "if (line_${line}::main() != 0) return 1;\n")
        else()
            string(APPEND statements "{\n${block}")
            string(APPEND closers "}")
        endif()
    endwhile()

    set(code "")
    if(declarations OR statements)
        string(CONCAT code "namespace ${scope} {\n${declarations}"
                           "int run_page() {\n${statements}${closers}\nreturn 0;\n}\n}\n")
    endif()
    set(${includes_out} "${includes}" PARENT_SCOPE)
    set(${code_out} "${code}" PARENT_SCOPE)
endfunction()

# The number of the line of `text` on which its last part, `tail`, begins.
function(eigencluster_line_of_tail text tail line_out)
    string(REGEX MATCHALL "\n" all "${text}")
    string(REGEX MATCHALL "\n" later "${tail}")
    list(LENGTH all all)
    list(LENGTH later later)
    math(EXPR line "${all} - ${later} + 1")
    set(${line_out} ${line} PARENT_SCOPE)
endfunction()
