# The Debian package, which `./dev package` builds.

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Weft project")
set(CPACK_PACKAGE_DESCRIPTION "A game is a folder of settings, assets and plugins, which the program weft runs.
This package has that program, and the headers, libraries and CMake package
with which games are built.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# dpkg-shlibdeps adds the libraries that the binaries link. The public headers include glm's, and
# `weft export` runs patchelf.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libglm-dev, patchelf")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.22), g++, make")

include(CPack)
