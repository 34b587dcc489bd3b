warplab_unit_tests(warplab_cli doctor/diagnosis grade/replies handout/links occupancy/installed_card
                   occupancy/values worksheet/worksheets)
warplab_script_tests(
  learner
  compare/bad_input compare/plots compare/tables
  doctor/command
  explain/command explain/errors explain/examples explain/findings explain/host_side explain/times
  explain/libraries explain/repeats

  grade/faults grade/folder grade/grade grade/gradebook grade/gradescope grade/layouts grade/limits
  grade/points grade/resume grade/slurm grade/versions
  handout/command handout/for_students
  occupancy/bad_input occupancy/explain occupancy/nvcc occupancy/plots occupancy/reports
  occupancy/cards occupancy/declarations occupancy/names occupancy/sweeps)

# These compile a copy of the whole project, which the build's own options do not reach.
set_tests_properties(cli/handout/command cli/grade/gradescope PROPERTIES LABELS own_build)

warplab_unit_tests(warplab_cli picture/layouts picture/trees worksheet/own_answers)
warplab_script_tests(picture/access worksheet/own_questions worksheet/pictures worksheet/variants)
warplab_script_tests(grade/adjustments grade/copies grade/names grade/return)
warplab_unit_tests(warplab_cli divergence)
warplab_start_early(cli/explain/command cli/explain/findings)
warplab_sweeps(sweep cli/grade/gradescope cli/grade/slurm)

# warplab itself, on a machine that seems to have an H100.
warplab_test_program(warplab_with_card explain/with_card.c "${PROJECT_SOURCE_DIR}/cli/main.c")
target_link_libraries(warplab_with_card PRIVATE warplab_cli)
target_link_options(warplab_with_card PRIVATE LINKER:--wrap=query_device
                    LINKER:--undefined=sim_multiply,--undefined=sim_draw
                    "LINKER:--dynamic-list=${PROJECT_SOURCE_DIR}/cli/explain/exports.txt")

warplab_script_tests(explain/calls explain/endings)
warplab_unit_tests(warplab_cli explain/outline explain/variants)
