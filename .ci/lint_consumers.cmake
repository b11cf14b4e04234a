# The consumer project is only built outside the tree. This puts its sources in the compilation
# database, as one translation unit, so that clang-tidy sees them too.
file(GLOB consumer_sources ${PROJECT_SOURCE_DIR}/tests/consumers/project/*.cpp)
add_library(consumer_sources OBJECT ${consumer_sources})
target_link_libraries(consumer_sources PRIVATE eigencluster::eigencluster)
set_target_properties(consumer_sources PROPERTIES UNITY_BUILD ON)
