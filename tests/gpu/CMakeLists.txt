# The labs, linked against the stand-in for CUDA's runtime: see runtime/stand_in.h.
if(WARPLAB_HAVE_CUDA)
  file(GLOB sources CONFIGURE_DEPENDS runtime/*.c)
  add_library(stand_in_runtime OBJECT ${sources})
  target_compile_options(stand_in_runtime PRIVATE -Wno-unused-parameter)
  # NVIDIA's libraries make their own launches, so the labs do without them here.
  file(GLOB no_peers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/gpu/peers/*_absent.c")
  add_library(stand_in_unchecked OBJECT unchecked.c data_sheet.c ${no_peers})
  warplab_test_program(stand_in_checked_output checked_output.c)
  warplab_test_program(stand_in_checked_kernel checked_kernel.c)
  target_link_libraries(stand_in_checked_kernel PRIVATE warplab_exercise warplab_results)
  target_link_options(stand_in_checked_kernel PRIVATE
                      LINKER:--wrap=cudaMalloc,--wrap=gpu_load_kernel,--wrap=gpu_run_loaded
                      LINKER:--wrap=gpu_queue_loaded)
  warplab_test_program(stand_in_turns turns.c)
  set(programs stand_in_turns stand_in_checked_output stand_in_checked_kernel)
  foreach(target stand_in_runtime stand_in_unchecked ${programs})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/common")
    target_link_libraries(${target} PRIVATE warplab_gpu)
  endforeach()

  file(GLOB labs RELATIVE "${PROJECT_SOURCE_DIR}/labs" "${PROJECT_SOURCE_DIR}/labs/*/lab.c")
  list(TRANSFORM labs REPLACE "/lab\\.c$" "")
  foreach(lab IN LISTS labs)
    warplab_test_program(stand_in_${lab} $<TARGET_OBJECTS:lab${lab}>)
    add_dependencies(stand_in_${lab} lab${lab})
    get_target_property(libraries lab${lab} LINK_LIBRARIES)
    target_link_libraries(stand_in_${lab} PRIVATE stand_in_unchecked ${libraries})
    target_link_options(stand_in_${lab} PRIVATE LINKER:--wrap=gpu_verify,--wrap=gpu_check_output
                        LINKER:--wrap=gpu_measure_ceilings,--wrap=gpu_measure_atomic_ceilings
                        LINKER:--wrap=gpu_measure_tensor_ceilings
                        LINKER:--wrap=measure_link_ceilings,--wrap=convolution_reference
                        LINKER:--wrap=count_sample)
    list(APPEND programs stand_in_${lab})
  endforeach()

  # The stand-in comes before the real runtime, and so wins. runtime/faults.c has the wrappers.
  foreach(program IN LISTS programs)
    target_sources(${program} PRIVATE "$<FILTER:$<TARGET_OBJECTS:warplab_runtime>,EXCLUDE,c_library|cublas|curand>")
    target_link_libraries(${program} PRIVATE stand_in_runtime warplab_cli)
    add_dependencies(${program} warplab_runtime)
    target_link_options(${program} PRIVATE LINKER:--allow-multiple-definition
                        LINKER:--wrap=cudaDriverGetVersion,--wrap=cudaGetDeviceCount
                        LINKER:--wrap=cudaSetDevice,--wrap=cudaFuncGetAttributes
                        LINKER:--wrap=cudaMallocHost,--wrap=cudaEventElapsedTime)
  endforeach()
endif()

# The kernels are compiled once for each architecture, ahead of the tests that need the reports.
# The build compiles those with wgmma, for 9.0 alone.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/kernels/*.cu")
file(GLOB harness CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/gpu/*.cu")
list(APPEND kernels ${harness})
list(FILTER kernels EXCLUDE REGEX "wgmma[^/]*$")
warplab_kernel_units(units ${kernels})
list(JOIN units "\n" units)
file(WRITE "${PROJECT_BINARY_DIR}/kernel_units/list.txt" "${units}\n")
foreach(architecture 75 80 86 89 120)
  warplab_test(compile_${architecture} bash "${CMAKE_CURRENT_SOURCE_DIR}/compile.sh" "${nvcc}"
               ${architecture})
  set_tests_properties(gpu/compile_${architecture} PROPERTIES FIXTURES_SETUP sm_${architecture})
endforeach()

function(warplab_card_test name script architecture)
  warplab_test(${name} bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh" "${nvcc}" ${ARGN})
  set_tests_properties(gpu/${name} PROPERTIES FIXTURES_REQUIRED sm_${architecture})
endfunction()

foreach(name counters exercises faults pipelines runs verify)
  warplab_card_test(${name} ${name} 75)
endforeach()
warplab_card_test(effects_T4 effects 75 T4)
warplab_start_early(gpu/compile_75)

warplab_card_test(effects_A100 effects 80 A100)
warplab_card_test(effects_RTX3060 effects 86 RTX3060)
warplab_card_test(effects_RTX4060 effects 89 RTX4060)
warplab_card_test(effects_RTX4090 effects 89 RTX4090)
warplab_card_test(sizing_T4 sizing 75 T4 75)
warplab_card_test(sizing_A100 sizing 80 A100 80)
warplab_card_test(sizing_RTX3060 sizing 86 RTX3060 86)
warplab_card_test(sizing_RTX5090 sizing 120 RTX5090 120)
get_property(sweeps DIRECTORY PROPERTY TESTS)
list(FILTER sweeps INCLUDE REGEX "^gpu/(compile|effects|sizing)_")
list(REMOVE_ITEM sweeps gpu/compile_75 gpu/effects_T4)
warplab_sweeps(sweep ${sweeps})
