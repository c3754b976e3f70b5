# Installs the host and every module and plugin that has been declared so far, with the CMake package. The build tree
# gets a package too, so that a game can be built against either.

include(CMakePackageConfigHelpers)

get_property(modules GLOBAL PROPERTY WEFT_MODULES)
get_property(plugins GLOBAL PROPERTY WEFT_PLUGINS)

# Each search path is relative, and the same before and after installing. So the prefix can be moved, and CMake does not
# pad the paths with empty entries, which the loader takes for the current folder.
set_target_properties(weft ${modules} ${plugins} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
set_property(TARGET weft PROPERTY INSTALL_RPATH "$ORIGIN/../${WEFT_LIBRARY_FOLDER}")
set_property(TARGET ${modules} PROPERTY INSTALL_RPATH "$ORIGIN")
set_property(TARGET ${plugins} PROPERTY INSTALL_RPATH "$ORIGIN" "$ORIGIN/../${WEFT_LIBRARY_FOLDER}")

if(NOT WEFT_INSTALL)
    return()
endif()

set(package_folder lib/cmake/weft)

if(plugins)
    install(TARGETS ${plugins} LIBRARY DESTINATION ${WEFT_LIBRARY_FOLDER})
endif()

# The modules' folders of public headers become one.
foreach(module ${modules})
    get_target_property(folders ${module} INTERFACE_INCLUDE_DIRECTORIES)
    set_target_properties(${module} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
    foreach(folder ${folders})
        if(IS_DIRECTORY ${folder})
            target_include_directories(${module} INTERFACE $<BUILD_INTERFACE:${folder}>)
            install(DIRECTORY ${folder}/ DESTINATION include)
        endif()
    endforeach()
endforeach()

install(TARGETS weft ${modules} EXPORT weftTargets
    RUNTIME DESTINATION bin
    LIBRARY DESTINATION ${WEFT_LIBRARY_FOLDER}
    INCLUDES DESTINATION include)
install(EXPORT weftTargets NAMESPACE weft:: DESTINATION ${package_folder})
export(EXPORT weftTargets NAMESPACE weft:: FILE ${PROJECT_BINARY_DIR}/${package_folder}/weftTargets.cmake)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_folder}/weftConfigVersion.cmake
    COMPATIBILITY AnyNewerVersion)
foreach(file weftConfig.cmake plugin.cmake plugin_exports.map)
    configure_file(cmake/${file} ${package_folder}/${file} COPYONLY)
endforeach()
foreach(file weftConfig.cmake weftConfigVersion.cmake plugin.cmake plugin_exports.map)
    install(FILES ${PROJECT_BINARY_DIR}/${package_folder}/${file} DESTINATION ${package_folder})
endforeach()

# The built-in models and tags are compiled in. These copies are for reading.
file(GLOB models CONFIGURE_DEPENDS services/*/models/*.flat)
install(FILES ${models} DESTINATION share/weft/models)
install(DIRECTORY services/assets/defaults/ DESTINATION share/weft/asset-web-config)

install(FILES README.md CHANGELOG.md DESTINATION share/doc/weft)
install(FILES samples/shepherd/README.md DESTINATION share/doc/weft/samples/shepherd)
install(DIRECTORY docs DESTINATION share/doc/weft)

if(PROJECT_IS_TOP_LEVEL)
    include(${CMAKE_CURRENT_LIST_DIR}/package.cmake)
endif()
