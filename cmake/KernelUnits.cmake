# nvcc takes longer over its own headers than over most files of kernels. So where kernels are
# compiled only to be tested, each of these groups is one unit. A file that is in none is compiled
# alone, as it must be if it defines a name that another has. linked_walk.cu is, since its shared
# memory would be padded to the alignment of its neighbours'.
string(JOIN "|" single_files
       bank_reads batched_copy block_scan block_shapes box_sum branches exact_terms finite_difference
       fma_chains halve_image launch_bounds list load_then_compute register_caps relax serial_sum
       strided_sum table_gather transpose uneven_loops volume_walk)
set(WARPLAB_KERNEL_GROUPS "kernels/(${single_files})\\.cu" kernels/attention/ kernels/convolution/
    kernels/histogram/ kernels/matmul/ kernels/reduction/ kernels/scan/ kernels/softmax/
    "common/gpu/[a-z_]*\\.cu")

# Sets `result` to the remaining arguments, with a unit in the place of each group's files.
function(warplab_kernel_units result)
  set(sources ${ARGN})
  foreach(group IN LISTS WARPLAB_KERNEL_GROUPS)
    set(members ${sources})
    list(FILTER members INCLUDE REGEX "/${group}[^/]*$")
    if(members)
      list(FIND WARPLAB_KERNEL_GROUPS "${group}" number)
      set(unit "${PROJECT_BINARY_DIR}/kernel_units/${number}.cu")
      list(REMOVE_ITEM sources ${members})
      list(APPEND sources "${unit}")
      list(JOIN members "\"\n#include \"" members)
      file(CONFIGURE OUTPUT "${unit}" CONTENT "#include \"@members@\"\n" @ONLY)
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
