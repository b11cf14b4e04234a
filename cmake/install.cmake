# Installs the headers and a relocatable package, and describes the archive that CPack makes.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_DATADIR}/eigencluster)

install(DIRECTORY include/eigencluster TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/eigencluster)
install(TARGETS eigencluster EXPORT eigencluster-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT eigencluster-targets NAMESPACE eigencluster:: DESTINATION ${package_folder})

# Before 1.0, a new minor version may break the interface.
write_basic_package_version_file(eigencluster-config-version.cmake
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/eigencluster-config.cmake ${PROJECT_BINARY_DIR}/eigencluster-config-version.cmake
              cmake/compiled.cmake tools/compiled.cpp
        DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME
        eigencluster-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_STRIP_FILES ON)
    include(CPack)
endif()
