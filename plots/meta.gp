# Reads one "# key: value" line of the current `data` file into `value`:  call here."meta.gp" "gpu"
# The line is read as data, so nothing in it is ever run.
prefix = "# " . ARG1 . ": "
value = ""
set datafile nocolumnheaders
set datafile commentschars ""
set datafile separator "\t"
stats [*:*][*:*] data every ::0::200 using \
    (value = strstrt(strcol(1), prefix) == 1 ? strcol(1)[strlen(prefix) + 1:*] : value, 0) nooutput
set datafile commentschars "#"
set datafile separator comma
set datafile columnheaders
