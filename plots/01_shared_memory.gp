# Lab 01's plots.  By hand:  gnuplot -c plots/01_shared_memory.gp results
here = ARG0[1:strlen(ARG0) - strlen("01_shared_memory.gp")]
call here."style.gp" ARG1 ARG2

call here."figure.gp" "01_shared_memory"
call here."series.gp" "threads"
set xlabel "shared memory per block (KiB)"
set ylabel "occupancy (%)"
set yrange [0:106]
set offsets 3, 3, 0, 0
set xtics 32
set ytics 25
curve_title(n) = curve(n) . " threads"
kib(n) = column("smem_bytes") / 1024
if (rows > 0) {
    call here."meta.gp" "max_threads_per_sm"
    threads_an_sm = real(value)
    percent(n, blocks) = 100 * of(n, blocks) * column("threads") / threads_an_sm

    # Name the last cliff, where one byte halves the occupancy.
    kept = 0
    stats [*:*][*:*] data \
        using (kept = column("predicted_blocks") == 2 ? column("smem_bytes") : kept, 0) nooutput
    set arrow from kept / 1024.0, graph 0 to kept / 1024.0, graph 0.9 nohead ls cliff
    set label sprintf("%d bytes: 2 blocks\n%d bytes: 1 block", int(kept), int(kept) + 1) \
        at kept / 1024.0, graph 0.85 offset 1, 0 font note_font
    plot for [n = 1:curves] data using (kib(0)):(percent(n, "predicted_blocks")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using (kib(0)):(percent(n, "counted_blocks")) with points ls n \
             pointsize (1.3 - 0.15 * n) * dot title curve_title(n), \
         keyentry with lines ls model title "model"
}

call here."figure.gp" "01_shared_memory_hidden"
set xlabel "blocks that should fit on an SM (N)"
set ylabel "even share - largest request (bytes)"
set xrange [1.5:8.5]
set yrange [-2048:2048] # With 0 in the middle, the empty axes favour no answer.
set ytics 1024
if (rows > 0) {
    plot data using "blocks":"predicted_hidden_bytes" with lines ls 1 title "model", \
         data using "blocks":"measured_hidden_bytes" \
             with points ls 2 title "found on the card"
}

call here."figure.gp" "01_shared_memory_carveout"
call here."series.gp" "smem_bytes"
set xlabel "preferred carve-out (% of the most shared memory)"
set ylabel "resident blocks per SM"
set offsets 3, 3, 2, 0
curve_title(n) = (n == 1 ? "256" : "32") . " threads, " . curve(n) . " bytes"
if (rows > 0) {
    plot for [n = 1:curves] data using "carveout_pct":(of(n, "predicted_blocks")) \
             with lines ls n notitle, \
         for [n = 1:curves] data using "carveout_pct":(of(n, "counted_blocks")) with points ls n \
             title curve_title(n), \
         keyentry with lines ls model title "NVIDIA's rule"
}

call here."figure.gp" "01_shared_memory_speed"
set xlabel "occupancy (%)"
set ylabel "read rate (GB/s)"
set xrange [0:103]
if (rows > 0) {
    plot data using "occupancy_pct":"littles_law_gb_s" with lines ls ceiling title "Little's law", \
         data using "occupancy_pct":"predicted_gb_s" with lines ls 1 title "with queueing", \
         data using "occupancy_pct":"measured_gb_s" with points ls 2 title "measured"
}
