# Draws a few named cases, one under the other: a bar and a point for each measurement, and a line
# for its prediction. Before the call, define case_name(0), the label of the current row, and
# case_note(0), the text at its end; and set the x label.
#     call here."cases.gp" "predicted_ms" "measured_ms"
predicted = ARG1
measured = ARG2
larger(a, b) = b == b && b > a ? b : a
row_end(n) = larger(larger(0, column(predicted)), column(measured))
longest = 0
named_tics = "(NaN):(guess_place(0)):ytic(case_name(0))"
if (rows > 0) {
    stats [*:*][*:*] data using (longest = larger(longest, row_end(0)), 0) nooutput
    set yrange [rows - 0.4:-0.6]
    call here."bar_axis.gp" predicted measured
    half = rows > 4 ? 0.3 : 0.22
    plot data using (bar_start):0:(bar_start):measured:($0 - half):($0 + half):ytic(case_name(0)) \
             with boxxyerror fillcolor rgb "#F8DCC6" notitle, \
         data using predicted:($0 - 1.4 * half):(0):(2.8 * half) with vectors nohead ls 1 lw 4 \
             title predicted_title, \
         data using measured:0 with points ls 2 pointsize 1.2 * dot title "measured", \
         data using (row_end(0)):0:(case_note(0)) with labels left \
             offset 1.2, 0.45 * (note_lines - 1) font note_font notitle
}
