cmake_minimum_required(VERSION 3.22)
project(warplab VERSION 0.1.0 DESCRIPTION "Labs that show why CUDA kernels are fast or slow"
        LANGUAGES C)

option(WARPLAB_CUDA "Build the measuring code, if there is a CUDA Toolkit" ON)
option(WARPLAB_STRICT "Treat warnings as errors" $ENV{WARPLAB_STRICT})
option(WARPLAB_SANITIZE "Build host code with ASan and UBSan" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# ./warplab builds before every command, and each "Built target" starts CMake once more.
set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Cuda.cmake)
include(cmake/Folders.cmake)
include(cmake/KernelUnits.cmake)
include(cmake/Peers.cmake)
include(cmake/Share.cmake)

warplab_add_folders(common)
if(WARPLAB_HAVE_CUDA)
  add_subdirectory(kernels)
endif()
add_subdirectory(cli)
add_subdirectory(labs)
include(cmake/Install.cmake)
include(cmake/Packages.cmake)

# A students' copy has no tests.
if(EXISTS "${PROJECT_SOURCE_DIR}/tests/CMakeLists.txt")
  enable_testing()
  add_subdirectory(tests)
endif()
