# What each release saved lies in a folder here: format1/ for the first, judge1/ for the second.
# Those files come from real runs of that
# release and are never changed, and every later release must open them.
warplab_script_tests(course older_judge own_exercises results)
