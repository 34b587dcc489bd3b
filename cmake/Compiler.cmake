# The language standard, warnings and sanitizers for host code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_XOPEN_SOURCE=700>
                        $<$<COMPILE_LANGUAGE:C>:_DEFAULT_SOURCE>)

if(WARPLAB_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:${sanitizers}>")
  add_link_options(${sanitizers})
endif()

# Gives a target of the product (not a test) the project's warnings and include paths.
function(warplab_source_target target)
  set(c_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
      -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wundef -Wvla)
  # A field that an initializer leaves out is zero, and the labs' tables and knobs rely on that.
  list(APPEND c_warnings -Wno-missing-field-initializers)
  set(cuda_warnings -Xcompiler=-Wall,-Wextra)
  if(WARPLAB_STRICT)
    list(APPEND c_warnings -Werror)
    list(APPEND cuda_warnings -Werror=all-warnings)
  endif()
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C>:${c_warnings}>"
                         "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_warnings}>")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/common"
                             "${PROJECT_SOURCE_DIR}")
endfunction()

# A static library of the sources that follow. Only compute capability 9.0 has wgmma, so files with
# that in their names are compiled for it alone, whatever the card.
function(warplab_kernel_library target)
  set(sources ${ARGN})
  set(hopper_sources ${ARGN})
  list(FILTER sources EXCLUDE REGEX "wgmma[^/]*$")
  list(FILTER hopper_sources INCLUDE REGEX "wgmma[^/]*$")
  if(WARPLAB_KERNELS_ARE_FOR_TESTS)
    warplab_kernel_units(sources ${sources})
  endif()
  add_library(${target} STATIC ${sources})
  warplab_source_target(${target})
  if(hopper_sources)
    add_library(${target}_hopper OBJECT ${hopper_sources})
    warplab_source_target(${target}_hopper)
    set_target_properties(${target}_hopper PROPERTIES CUDA_ARCHITECTURES OFF)
    target_compile_options(${target}_hopper PRIVATE -gencode=arch=compute_90a,code=sm_90a)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_hopper>)
  endif()
endfunction()
