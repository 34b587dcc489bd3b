# One of compare.gp's figures where x is a name: under each case, a bar for each run.
set tmargin at screen top
set xlabel y_label
longest = y_highest; note_room = 1.15; bars_per_case = runs
call here."bar_axis.gp" "predicted" "measured"
set yrange [places + 0.5:0.5]

pitch = (places * runs < 6 ? 0.6 : 0.84) / runs
bar(n) = in_run(n, column("place") + (n - (runs + 1) / 2.0) * pitch)
bar_end(n) = column("predicted") > column("measured") ? column("predicted") : column("measured")
spelled(y) = y != y ? "" : sprintf(y >= 1000 ? "%.0f" : "%.3g", y)
is_crowded = places * runs > 14

plot data using (NaN):"place":ytic(place_titles[int(column("place"))]) with dots, \
     for [n = 1:runs] data using (bar_start):(bar(n)):(bar_start):"measured": \
         (bar(n) - 0.42 * pitch):(bar(n) + 0.42 * pitch) \
         with boxxyerror fillcolor rgb colour(run(n)) fillstyle transparent solid 0.4 noborder, \
     for [n = 1:runs] data using "predicted":(bar(n) - 0.5 * pitch):(0):(pitch) \
         with vectors nohead ls run(n) linewidth 4, \
     for [n = 1:runs] data using "measured":(bar(n)) with points ls run(n), \
     for [n = 1:runs] data using (bar_end(n)):(bar(n)):(spelled(column("measured"))) \
         with labels left offset 1, 0 font (is_crowded ? ",16" : note_font)
