# The libraries that Weft links. `./dev` holds their Debian package names.

find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
pkg_check_modules(inih REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# weft_find_sfml(graphics) gives the target SFML::Graphics, and likewise `audio`, from SFML 2.5, 2.6 or 3. Version 3
# renamed both the components and the targets.
function(weft_find_sfml module)
    string(SUBSTRING "${module}" 0 1 initial)
    string(SUBSTRING "${module}" 1 -1 rest)
    string(TOUPPER "${initial}" initial)
    find_package(SFML 3 CONFIG QUIET COMPONENTS ${initial}${rest})
    if(NOT TARGET SFML::${initial}${rest})
        find_package(SFML 2.5 CONFIG REQUIRED COMPONENTS ${module})
        add_library(SFML::${initial}${rest} ALIAS sfml-${module})
    endif()
endfunction()
