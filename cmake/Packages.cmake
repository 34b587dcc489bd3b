# `cpack` makes a tarball and, where there are Debian's tools, a .deb of what the build installs.
# package.sh makes a build that is fit for that.
set(CPACK_GENERATOR TGZ)
find_program(WARPLAB_SHLIBDEPS dpkg-shlibdeps)
if(WARPLAB_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The warplab authors")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_FILE_NAME "warplab-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION "Each lab predicts, measures and plots one effect. Without a GPU it
replays a recording. With exercises and an occupancy calculator.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, cmark-gfm, unzip, zip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, make")

set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/BeforePacking.cmake")
get_property(CPACK_WARPLAB_PEERS_OFF GLOBAL PROPERTY WARPLAB_PEERS_OFF)

include(CPack)
