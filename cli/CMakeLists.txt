# The commands are a library so that the tests can link them.
warplab_library(warplab_cli warplab_lab warplab_exercise warplab_timing)
set(architectures "")
if(WARPLAB_HAVE_CUDA)
  string(JOIN " " architectures ${CMAKE_CUDA_ARCHITECTURES})
endif()
set_source_files_properties(doctor/survey.c PROPERTIES
                            COMPILE_DEFINITIONS "WARPLAB_ARCHITECTURES=\"${architectures}\"")

add_executable(warplab main.c)
warplab_source_target(warplab)
target_link_libraries(warplab PRIVATE warplab_cli)

# `explain` loads a user's program, which calls back into warplab.
find_package(Threads REQUIRED)
target_link_libraries(warplab_cli PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(warplab PRIVATE
                    "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/explain/exports.txt")

# Only such a program calls these, so the linker would leave their files out.
target_link_options(warplab PRIVATE LINKER:--undefined=sim_multiply,--undefined=sim_draw)

# It compiles its runtime anew for each program. This copy is only for the warnings and the linter.
if(WARPLAB_HAVE_CUDA)
  file(GLOB runtime CONFIGURE_DEPENDS explain/runtime/*.c)
  list(FILTER runtime EXCLUDE REGEX "/all\\.c$")
  add_library(warplab_runtime OBJECT ${runtime})
  warplab_source_target(warplab_runtime)
  target_compile_options(warplab_runtime PRIVATE -Wno-unused-parameter)
  target_link_libraries(warplab_runtime PRIVATE warplab_model CUDA::toolkit)
endif()
