# Lab 10's plots.  By hand:  gnuplot -c plots/10_launch_limits.gp results
here = ARG0[1:strlen(ARG0) - strlen("10_launch_limits.gp")]
call here."style.gp" ARG1 ARG2

if_ran(wanted) = column("written_pct") == 100 ? wanted : NaN
if_refused(wanted) = column("written_pct") < 100 ? wanted : NaN
ran = 20; refused = 21
set style line ran linecolor rgb blue pointtype 7 pointsize dot
set style line refused linecolor rgb orange pointtype 11 pointsize 1.2 * dot

call here."figure.gp" "10_launch_limits"
call here."series.gp" "kernel"
set xlabel "threads per block"
set ylabel "registers per block (thousands)"
set xtics 128
set xrange [64:1260]
set offsets 0, 0, 5, 0
if (rows > 0) {
    call here."meta.gp" "max_registers_per_block"
    most = real(value) / 1000
    call here."meta.gp" "knob_threads"
    largest = int(value)
    set xtics 128, 128, 1024
    thousands(n) = column("block_registers") / 1000
    kernel_name(n) = (strlen(strcol("kernel")) > 3 ? "5x5, bounded" : strcol("kernel"))
    plot (x <= largest ? most : NaN) with lines ls ceiling title "what an SM has", \
         for [n = 1:curves] data using "threads":(of(n, "block_registers") / 1000) \
             with lines ls model title n == 1 ? "model" : "", \
         data using "threads":(if_ran(thousands(0))) with points ls ran title "wrote the image", \
         data using "threads":(if_refused(thousands(0))) \
             with points ls refused title "wrote nothing", \
         data using "threads":(column("threads") == largest ? thousands(0) : NaN):(kernel_name(0)) \
             with labels left offset 1.2, 0 font note_font notitle
    # The registers are the answer, so the class gets a lane for each kernel instead.
    curves = 0
    guess_axes = 'unset ylabel; set xrange [64:1088]; set yrange [2.6:-0.6]; \
        set ytics ("3x3" 0, "5x5" 1, "5x5, bounded" 2) scale 0'
}

call here."figure.gp" "10_launch_limits_registers"
set xlabel "registers per thread"
set ylabel "threads per block"
set logscale x 2
set xrange [22:275]
set xtics (24, 32, 40, 48, 64, 80, 96, 128, 168, 255)
guess_axes = "set xtics (25, 50, 100, 150, 200, 250)" # The plot's tics are at its cliffs.
set yrange [0:1150]
set ytics 0, 256, 1024
if (rows > 0) {
    # The model's frontier: at each register count, the largest block that it lets through.
    fits(n) = column("predicted_pct") == 100 ? column("threads") : 0
    array largest_block[256]
    do for [r = 1:256] { largest_block[r] = NaN }
    keep(r, threads) = r < 1 || r > 256 || largest_block[r] >= threads ? \
        0 : (largest_block[r] = threads, 0)
    stats [*:*][*:*] data using (keep(int(column("registers")), fits(0))) nooutput
    # One register apart, a refusal would hide a launch that ran, so the two are moved apart.
    plot data using (column("registers") + 0.5):(column("threads") == 1024 ? \
             largest_block[int(column("registers"))] + 48 : NaN) \
             with fsteps ls model title "the model's limit", \
         data using "registers":(if_ran(column("threads") - 16)) \
             with points ls ran pointsize 0.7 * dot title "ran", \
         data using "registers":(if_refused(column("threads") + 16)) \
             with points ls refused pointsize 0.85 * dot title "refused"
}

call here."figure.gp" "10_launch_limits_shared"
set xlabel "dynamic shared memory per block (KiB)"
set yrange [-0.6:1.6]
set ytics ("no opt-in" 0, "opt-in" 1) scale 0
set offsets 8, 8, 0, 0
set xtics 0, 48
guess_axes = "set xtics 0, 50" # The plot's first tic is the limit.
unset grid
# One byte apart, a refusal would hide the last launch that ran, so it is drawn a little lower.
lane(n) = (strcol("opt_in") eq "opt-in")
kib(n) = column("smem_bytes") / 1024
if (rows > 0) {
    set arrow from 48, graph 0 to 48, graph 1 nohead ls cliff
    plot for [with_it = 0:1] data \
             using (kib(0)):(lane(0) == with_it && column("predicted_pct") == 100 ? with_it : NaN) \
             with lines ls model lw 5 \
                 title with_it ? "" : "runs, by the model", \
         data using (kib(0)):(if_ran(lane(0))) with points ls ran pointsize 1.3 * dot title "ran", \
         data using (kib(0)):(if_refused(lane(0) - 0.17)) with points ls refused title "refused"
}
