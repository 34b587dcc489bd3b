warplab_script_tests(accuracy example mechanisms)
warplab_sweeps(sweep timing/accuracy timing/example)
