# What train.py loads. See `run`.
add_library(eigencluster_train MODULE EXCLUDE_FROM_ALL bridge.cpp)
target_link_libraries(eigencluster_train PRIVATE eigencluster::compiled eigencluster_warnings)
set_target_properties(eigencluster_train PROPERTIES PREFIX "" SUFFIX .so)
