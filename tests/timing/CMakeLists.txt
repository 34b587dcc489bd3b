warplab_script_tests(accuracy example)
warplab_sweeps(sweep timing/accuracy timing/example)
