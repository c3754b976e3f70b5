# find_package(weft): the modules as weft::NAME, the host as weft::weft, and weft_add_plugin.

include(CMakeFindDependencyMacro)
find_dependency(glm CONFIG)

include("${CMAKE_CURRENT_LIST_DIR}/weftTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/plugin.cmake")

foreach(component IN LISTS weft_FIND_COMPONENTS)
    if(TARGET weft::${component})
        set(weft_${component}_FOUND TRUE)
    elseif(weft_FIND_REQUIRED_${component})
        set(weft_FOUND FALSE)
        set(weft_NOT_FOUND_MESSAGE "This Weft was built without the module ${component}.")
    endif()
endforeach()
