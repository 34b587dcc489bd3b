# Finds the CUDA Toolkit and chooses the architectures. Sets WARPLAB_HAVE_CUDA if the kernels are to
# be built, and WARPLAB_COMPILER to the nvcc that `check` and `explain` should try first.
set(WARPLAB_HAVE_CUDA OFF)
set(WARPLAB_COMPILER "")
if(NOT WARPLAB_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND NOT "$ENV{CUDACXX}" STREQUAL "")
  set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}" CACHE FILEPATH "The CUDA compiler")
endif()
set(WARPLAB_COMPILER "${CMAKE_CUDA_COMPILER}")
if(NOT WARPLAB_COMPILER)
  execute_process(COMMAND bash "${CMAKE_CURRENT_LIST_DIR}/toolkit.sh" find
                  OUTPUT_VARIABLE WARPLAB_COMPILER OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT WARPLAB_COMPILER)
  message(STATUS "No CUDA Toolkit 12.0 or newer found: the labs will replay recordings")
  return()
endif()

execute_process(COMMAND "${WARPLAB_COMPILER}" --version OUTPUT_VARIABLE nvcc_banner ERROR_QUIET)
if(nvcc_banner MATCHES "release ([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_LESS 12.0)
  message(WARNING "${WARPLAB_COMPILER} is CUDA ${CMAKE_MATCH_1}; measuring needs 12.0 or newer. "
                  "The labs will replay recordings. To measure, install a newer toolkit and "
                  "delete the build folder.")
  return()
endif()

# The architectures of the cards in this machine. (CMake's own "native" needs 3.24 and a card.)
function(warplab_present_architectures result)
  find_program(WARPLAB_NVIDIA_SMI nvidia-smi PATHS /usr/lib/wsl/lib)
  execute_process(COMMAND "${WARPLAB_NVIDIA_SMI}" --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE cards RESULT_VARIABLE status ERROR_QUIET TIMEOUT 20)
  if(NOT status EQUAL 0)
    return()
  endif()
  execute_process(COMMAND "${WARPLAB_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  if(NOT known)
    return()
  endif()
  list(SORT known COMPARE NATURAL)
  list(GET known -1 newest)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
  string(REPLACE "." "" cards "${cards}")
  foreach(card IN LISTS cards)
    if(card IN_LIST known)
      list(APPEND chosen ${card})
    elseif(card GREATER newest)
      list(APPEND chosen ${newest}-virtual) # The driver compiles PTX for a newer card.
    else()
      message(WARNING "This toolkit cannot compile for the card here (sm_${card}); CUDA 12 can "
                      "for sm_60 and up.")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES chosen)
  set(${result} "${chosen}" PARENT_SCOPE)
endfunction()

# Where there is no card, ./warplab sets WARPLAB_NO_CARD, to "test" for the tests. Only they then need
# the kernels, and only as PTX. That choice is not cached, so a card that appears gets its own.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  if(NOT DEFINED ENV{WARPLAB_NO_CARD})
    warplab_present_architectures(architectures)
    if(NOT architectures)
      # Perhaps a cluster's login node: machine code from the T4 to the H100, and PTX for the rest.
      set(architectures 75-real 80-real 90)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "GPU architectures to compile for")
  elseif("$ENV{WARPLAB_NO_CARD}" STREQUAL "test" OR WARPLAB_NVCC_LINKS)
    set(CMAKE_CUDA_ARCHITECTURES 90-virtual)
    set(WARPLAB_KERNELS_ARE_FOR_TESTS ON)
  else()
    message(STATUS "No card found: the kernels will be built once there is one")
    return()
  endif()
endif()

# NVIDIA's wheels keep the runtime in lib, where their nvcc does not look, and have no libcudart.so,
# which FindCUDAToolkit insists on. The labs link the static runtime anyway.
file(REAL_PATH "${WARPLAB_COMPILER}" libraries)
get_filename_component(libraries "${libraries}/../../lib" ABSOLUTE)
if(EXISTS "${libraries}/libcudart_static.a" AND NOT EXISTS "${libraries}/libcudart.so")
  set(ENV{LIBRARY_PATH} "${libraries}:$ENV{LIBRARY_PATH}") # For CMake's own trials.
  add_link_options("-L${libraries}")
  set(CUDA_CUDART "${libraries}/libcudart_static.a" CACHE FILEPATH "The CUDA runtime")
endif()

# enable_language would end the whole build at a toolkit with a part missing, so it is tried first.
if(NOT WARPLAB_NVCC_LINKS OR NOT nvcc_banner)
  set(trial "${CMAKE_BINARY_DIR}/CMakeFiles/warplab_trial")
  file(WRITE "${trial}.cu" "__global__ void kernel() {}\nint main() { kernel<<<1, 1>>>(); }\n")
  separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    list(APPEND flags "-ccbin=$ENV{CUDAHOSTCXX}")
  elseif(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  execute_process(COMMAND "${WARPLAB_COMPILER}" ${flags} "${trial}.cu" -o "${trial}"
                  RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
  if(NOT status EQUAL 0)
    string(REGEX REPLACE "\n+" " " said "${said}")
    message(WARNING "The labs will replay recordings, since ${WARPLAB_COMPILER} cannot build a "
                    "program (${status}): ${said}See `./warplab doctor`.")
    return()
  endif()
  set(WARPLAB_NVCC_LINKS ON CACHE INTERNAL "nvcc has built a program")
endif()

set(CMAKE_CUDA_COMPILER "${WARPLAB_COMPILER}" CACHE FILEPATH "The CUDA compiler")
set(CMAKE_CUDA_STANDARD 17)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
set(WARPLAB_HAVE_CUDA ON)

# nvcc's wheel does not bring CCCL's headers along, and cuda_pipeline.h needs one of them.
include(CheckSourceCompiles)
if(NOT WARPLAB_HAVE_CCCL)
  unset(WARPLAB_HAVE_CCCL CACHE) # They may have been installed since.
  check_source_compiles(CUDA "#include <cuda_pipeline.h>\nint main() {}" WARPLAB_HAVE_CCCL)
endif()
message(STATUS "CUDA ${CUDAToolkit_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
