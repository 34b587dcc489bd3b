warplab_script_tests(
  absurd accuracy adding_a_lab afresh gap_stays_gap gaps gpu_smoke guess instructions lecture
  options questions recordings screens terminal text what_if wording
  faults/broken_lab faults/folders faults/locale faults/output faults/writing faults/users_files)
set_tests_properties(labs/adding_a_lab PROPERTIES LABELS own_build)
warplab_sweeps(sweep_sanitized labs/absurd labs/gap_stays_gap labs/gaps)
