warplab_script_tests(fetch manual script)
warplab_script_test(architectures ${nvcc})
warplab_script_test(prefix "${CMAKE_COMMAND}" "${CMAKE_CPACK_COMMAND}")
warplab_script_test(packages "${CMAKE_COMMAND}" "${CMAKE_CPACK_COMMAND}")

# These build a copy of their own, so a second build of the project need not run them again.
set_tests_properties(install/packages install/script PROPERTIES LABELS own_build)

# A sanitized library links only into sanitized programs, so the tests pass these flags on.
string(JOIN " " flags ${sanitizers})
warplab_script_test(library "${CMAKE_COMMAND}" "${CMAKE_C_COMPILER}" "${flags}")
if(WARPLAB_HAVE_CUDA AND NOT WARPLAB_SANITIZE)
  warplab_script_test(gpu_at_startup "${CMAKE_COMMAND}" "${CMAKE_CUDA_COMPILER}")
else()
  warplab_script_test(gpu_at_startup)
endif()

# The example is a project of its own; this only puts it where the linter looks for its flags.
add_library(library_example OBJECT EXCLUDE_FROM_ALL
            "${PROJECT_SOURCE_DIR}/docs/examples/block_size/by_name.c")
target_link_libraries(library_example PRIVATE warplab_model)
warplab_sweeps(sweep install/packages)
warplab_start_early(install/script)
