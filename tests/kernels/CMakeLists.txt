if(WARPLAB_HAVE_CUDA AND WARPLAB_HAVE_CCCL)
  # Not a Check suite, so that it also builds on a GPU machine without Check.
  warplab_test_program(kernels_gpu_convolution gpu_convolution.c
                       "${PROJECT_SOURCE_DIR}/labs/12_convolution/measure_step.c")
  target_link_libraries(kernels_gpu_convolution PRIVATE warplab_kernels warplab_gpu)
  warplab_test(gpu_convolution kernels_gpu_convolution)
else()
  warplab_skipped_test(gpu_convolution CUDA)
endif()

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cu)
list(TRANSFORM programs REPLACE "\\.cu$" "")
foreach(name IN LISTS programs)
  warplab_test(${name} bash "${CMAKE_CURRENT_SOURCE_DIR}/on_cpu.sh" ${name})
endforeach()
