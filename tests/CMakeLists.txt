find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(CHECK QUIET IMPORTED_TARGET check)
endif()
if(CHECK_FOUND)
  add_library(suite_main OBJECT support/main.c)
  target_include_directories(suite_main PRIVATE .)
  target_link_libraries(suite_main PUBLIC PkgConfig::CHECK)
else()
  message(STATUS "Check not found (packages: check, pkg-config): the unit tests will be skipped")
endif()

# A test that cannot run here, for want of a GPU or a tool, exits with this and counts as skipped.
set(skipped_status 77)

# A test is named after its path below tests/.
function(warplab_test name)
  file(RELATIVE_PATH path "${PROJECT_SOURCE_DIR}/tests" "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
  add_test(NAME ${path} COMMAND ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(${path} PROPERTIES SKIP_RETURN_CODE ${skipped_status}
    ENVIRONMENT "WARPLAB_BUILD=${PROJECT_BINARY_DIR};WARPLAB_STRICT=${WARPLAB_STRICT}")
endfunction()

function(warplab_skipped_test name need)
  warplab_test(${name} sh -c "echo needs ${need} && exit ${skipped_status}")
endfunction()

# Builds the remaining arguments into a program that only the tests run. It lies beside bin/, so
# that it finds ../share/warplab as the others do.
function(warplab_test_program target)
  add_executable(${target} ${ARGN})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/common"
                             "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/tests")
  set_target_properties(${target} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test-bin")
endfunction()

# Builds each NAME.c, which defines add_tests(), and links it with the libraries.
function(warplab_unit_tests libraries)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  foreach(name IN LISTS ARGN)
    string(REPLACE "/" "_" target ${folder}/${name})
    if(CHECK_FOUND)
      warplab_test_program(${target} ${name}.c)
      target_link_libraries(${target} PRIVATE suite_main ${libraries})
      warplab_test(${name} ${target})
    else()
      warplab_skipped_test(${name} Check)
    endif()
  endforeach()
endfunction()

# Runs NAME.sh, which sources support/script.sh, with the remaining arguments.
function(warplab_script_test name)
  warplab_test(${name} bash "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" ${ARGN})
endfunction()

function(warplab_script_tests)
  foreach(name IN LISTS ARGN)
    warplab_script_test(${name})
  endforeach()
endfunction()

# A sweep tries many cases of what a quicker test tries a few of. A bare `./warplab test` leaves
# them out, and CI runs each once: with LABEL sweep in the plain build, or sweep_sanitized in the other.
function(warplab_sweeps label)
  set_property(TEST ${ARGN} APPEND PROPERTY LABELS ${label})
  warplab_start_early(${ARGN})
endfunction()

# Long tests start first, so that no core idles at the end.
function(warplab_start_early)
  set_tests_properties(${ARGN} PROPERTIES COST 100)
endfunction()

# A short seeded run keeps a fuzzer working. fuzz.sh compiles NAME.c itself, so the library here
# only puts that where the linter looks for its flags.
function(warplab_fuzz_test name)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  warplab_script_test(fuzz -seed=1 -runs=10000)
  warplab_sweeps(sweep ${folder}/fuzz)
  add_library(${folder}_${name} OBJECT EXCLUDE_FROM_ALL ${name}.c)
  warplab_source_target(${folder}_${name})
  target_link_libraries(${folder}_${name} PRIVATE warplab_model)
endfunction()

set(nvcc "")
if(WARPLAB_HAVE_CUDA)
  set(nvcc "${CMAKE_CUDA_COMPILER}")
endif()

warplab_add_folders(.)
