warplab_unit_tests(warplab_lab claims counters guess predict replay run_state)
