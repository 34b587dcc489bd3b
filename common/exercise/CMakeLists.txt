warplab_library(warplab_exercise warplab_timing warplab_compiler warplab_gpu ${CMAKE_DL_LIBS})
