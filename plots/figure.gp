# Starts the figure for FOLDER/NAME.csv:  call here."figure.gp" "NAME"
# It sets `data` to that file and `rows` to its number of rows, clears what the last figure set,
# and takes the title and the caption from the file's "# finding:" and "# caption:" lines.
if (exists("wants_guesses")) { call here."blank.gp" }
name = ARG1
data = folder . name . ".csv"

unset logscale; unset label; unset arrow; unset object; unset y2tics; unset y2label; unset ylabel
unset xtics; unset ytics; unset offsets; unset colorbox
set xrange [*:*] noreverse noextend; set yrange [0:*] noreverse
set xtics autofreq nomirror out norotate; set ytics autofreq nomirror out; set format xy "%g"
set border 3 linewidth 1.5
set grid ytics noxtics linecolor rgb pale linewidth 1 dashtype solid
set lmargin -1; set rmargin at screen 0.96; set tmargin at screen 0.78; set bmargin at screen 0.15
set key at screen 0.5, screen 0.855 center top horizontal Left reverse samplen 2 width 1 \
    font note_font
set style fill solid 1 noborder

call here."meta.gp" "rows"
rows = value eq "" ? 0 : int(value)
if (rows > 0) {
    call here."gaps.gp"
}
call here."meta.gp" "finding"
set label 100 value at screen 0.5, screen 0.955 center font title_font
call here."meta.gp" "caption"
# A shipped recording is a run's own output, which calls itself measured.
if (strstrt(folder, "recorded/") > 0 && strstrt(value, "Measured on") == 1) {
    value = "RECORDED on" . value[12:*]
}
set label 101 value at screen 0.5, screen 0.895 center font note_font textcolor rgb grey
call here."meta.gp" "heading"
if (value ne "") { call here."lecture.gp" }

if (rows > 0) {
    figure_count = figure_count + 1
    if (format eq "window") {
        eval sprintf("set terminal %s %d size 1280,720 noenhanced font ',15'", window_terminal, \
                     figure_count)
    } else {
        set output folder . name . "." . format
    }
}

# What cases.gp takes unless a script says otherwise.
right_edge = 0.96
bars_per_case = 1
note_room = 1.25
note_lines = 1
predicted_title = "predicted"
