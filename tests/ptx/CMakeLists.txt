warplab_script_tests(faults library_barriers progress)

# The labs' own kernels, starters and solutions are a sweep.
set(of_labs "^(kernels|labs|solutions)$")
warplab_script_test(like_h100 . "${of_labs}")
warplab_test(like_h100_labs bash "${CMAKE_CURRENT_SOURCE_DIR}/like_h100.sh" "${of_labs}")
warplab_sweeps(sweep ptx/like_h100 ptx/like_h100_labs)

warplab_test_program(ptx_workers workers.c)
target_link_libraries(ptx_workers PRIVATE warplab_ptx)
warplab_script_test(workers)

warplab_test_program(ptx_mbarrier_faults mbarrier_faults.c)
target_link_libraries(ptx_mbarrier_faults PRIVATE warplab_ptx)
warplab_script_test(mbarrier_faults)

warplab_fuzz_test(fuzz_executor)
warplab_unit_tests(warplab_ptx spellings)
