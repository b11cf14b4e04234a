find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind 2.12 CONFIG REQUIRED)

nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS
                    fit.cpp module.cpp report.cpp representatives.cpp result.cpp settings.cpp)
target_compile_definitions(_core PRIVATE EIGENCLUSTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(_core PRIVATE eigencluster_policies eigencluster_report eigencluster_warnings)
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
install(TARGETS _core LIBRARY DESTINATION eigencluster)
