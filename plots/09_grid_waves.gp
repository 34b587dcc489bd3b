# Lab 09's plots.  By hand:  gnuplot -c plots/09_grid_waves.gp results
here = ARG0[1:strlen(ARG0) - strlen("09_grid_waves.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "09_grid_waves"
call here."series.gp" "bound_by"
curve_title(n) = curve(n) . "-bound"
set xlabel "blocks in the grid"
set ylabel "time (ms)"
set xrange [0:*] noextend
set offsets 0, graph 0.02, graph 0.05, 0
if (rows > 0) {
    call here."meta.gp" "sm_count"
    sms = int(value)
    stats [*:*][*:*] data using "grid_blocks":"blocks_an_sm" nooutput
    wave = sms * STATS_max_y
    set xtics sms * ceil(STATS_max_x / sms / 10)
    guess_axes = "set xtics autofreq" # The plot's tics are where its steps are.
    set arrow from wave, graph 0 to wave, graph 1 nohead ls cliff
    set label "one full wave" at wave, graph 0.95 right offset -1, 0 font note_font
    plot for [n = 1:curves] data using "grid_blocks":(of(n, "predicted_ms")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using "grid_blocks":(of(n, "measured_ms")) with points ls n \
             title curve_title(n), \
         keyentry with lines ls model title "predicted"
}

call here."figure.gp" "09_grid_waves_achieved"
set xlabel "blocks in the grid"
set ylabel "occupancy (%)"
set yrange [0:110]
set xrange [0:*]
set offsets 0, graph 0.03, 0, 0
if (rows > 0) {
    plot data using "grid_blocks":"theoretical_pct" with lines ls ceiling title "theoretical", \
         data using "grid_blocks":"predicted_pct" \
             with lines ls 1 title "predicted", \
         data using "grid_blocks":"achieved_pct" with points ls 2 title "achieved"
}

# An SM is a stripe, divided among its places for a block.
call here."figure.gp" "09_grid_waves_timeline"
set xlabel "time (ms)"
set ylabel "SM"
unset grid
if (rows > 0) {
    stats [*:*][*:*] data using "sm":"slot" nooutput
    slots = STATS_max_y + 1
    set yrange [-1:STATS_max_x + 2]
    stats [*:*][*:*] data using "end_ms" nooutput
    first_end = STATS_min
    bottom(n) = column("sm") + column("slot") / slots
    start_if(is_late) = (column("start_ms") > first_end / 2) == is_late ? column("start_ms") : NaN
    duration(n) = column("end_ms") - column("start_ms")
    plot for [late = 0:1] data using (start_if(late)):(bottom(0)):(duration(0)):(0) \
             with vectors nohead ls late + 1 lw late ? 2.5 : 1.2 notitle, \
         for [late = 0:1] keyentry with lines ls late + 1 lw 6 \
             title late ? "a block that had to wait" : "a block of the first wave"
}

call here."figure.gp" "09_grid_waves_cure"
set xlabel "time (ms)"
note_room = 1.35
case_name(n) = with_per(strcol("cut")) . "\n(" . strcol("grid_blocks") . " blocks)"
case_note(n) = sprintf("%.2f ms", column("measured_ms"))
call here."cases.gp" "predicted_ms" "measured_ms"
