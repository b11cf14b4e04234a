# As CMAKE_PROJECT_INCLUDE, this adds the user's project to eigencluster's own build, with the headers alone
# and as one translation unit: for clang-tidy.
file(GLOB consumer_sources ${CMAKE_CURRENT_LIST_DIR}/project/*.cpp)
add_executable(consumer ${consumer_sources})
target_link_libraries(consumer PRIVATE eigencluster::eigencluster eigencluster_warnings)
set_target_properties(consumer PROPERTIES UNITY_BUILD ON)
