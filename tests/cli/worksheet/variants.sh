#!/usr/bin/env bash
# The guide's question with a table of variants, from the handout to the marks.
# shellcheck source=../../support/course.sh
source "$(dirname "$0")/../../support/course.sh"
export CUDACXX=$SCRATCH/no/such/nvcc
lab=04_coalescing
questions=own/$lab/questions.txt
mkdir -p own/$lab
{
    awk '/^### Other numbers for each/ { found = 1 } found && /^```/ && ++fences == 2 { exit }
         fences == 1 && !/^```/' "$SOURCE/docs/exercises.md"
    cat <<'END'
question = Lane i reads a[i * {stride}], an array of {type}.
variants = type | size | stride | passes
variant = float | 4 | 2 | 7771
variant = double | 8 | 4 | 7772 # A secret.
word = {size}
ask = sectors
ask = What is the code? # It is {passes}.
answer = {passes}
END
} >$questions
printf 'worksheet = 4\noutput = 0\ngoal = 0\npersonal_worksheets = yes\n' >own/points.txt

# The students' copy has no answers, and gives each student the same worksheet.
expect 0 warplab handout copy 4 --exercises own
for secret in 777 secret 'barriers}' 4096 '| 9'; do lacks copy/labs/$lab/questions.txt "$secret"; done
for id in u{1..12}; do
    mkdir -p "class/$id" "same/$id"
    (cd "class/$id" && warplab start 4 --exercises ../../own --student "$id" >/dev/null)
    (cd "same/$id" && warplab start 4 --exercises ../../copy/labs --student "${id^^}" >/dev/null)
    sheet=class/$id/work/$lab/worksheet.txt
    diff -i "$sheet" "same/$id/work/$lab/worksheet.txt"
    values=$(grep -oP 'sums \K\d+' "$sheet")
    for ((levels = 0; 1 << levels < values; levels++)); do :; done
    answer "$sheet" 1a=$levels "1b=$((values * 4)) bytes" 2a=8 2b=7771
    if grep -q double "$sheet"; then answer "$sheet" 2a=32 2b=7772; fi
done
same "$(grep -rhoP 'sums \K\d+' class | sort -un | paste -sd' ')" '256 512 1024'
same "$(grep -rhoP 'array of \K\w+' class | sort -u | paste -sd' ')" 'double float'
grade() { warplab grade class --out marks 4 --exercises own; }
earned() { tail -n +2 marks/grades.csv | cut -d, -f2 | sort -u | paste -sd' '; }
expect 0 grade
same "$(earned)" 4

# A corrected answer keeps the worksheets valid, and a changed number voids those that had it.
sed -i 's/^variant = 512 | 9/variant = 512 | 90/' $questions
expect 0 grade
same "$(earned)" '3 4'
cat marks/*/feedback.txt >all.txt
has all.txt 'you wrote 9, and the answer is 90. Each level halves the values, and 512 is'
sed -i 's/^variant = 512/variant = 128/' $questions
expect 0 grade
same "$(earned)" '0 4'

# refused LINES WORDS
refused() {
    printf 'question = Take {n}.\n%b\nask = How many?\nanswer = {a}\n' "$1" >$questions
    expect 2 warplab start 4 --exercises own --student u1
    says "$2"
}
refused 'variants = n | a\nvariant = 1 | 2\nvariant = 1' 'line 4: the table has 2 columns, and this row has 1'
refused 'variants = n | a\nvariant = 1 | 2\nvariant = 2 | 1,024\nvariant = 3 | 4' 'line 4: write a number without'
refused 'variants = n | a\nvariant = 1 |' 'line 3 has an empty cell'
refused 'variants = n | b\nvariant = 1 | 2' "line 5: the table of variants has no column '{a}'"
refused 'variants = n a' 'line 2: name each column once'
refused 'variants = n | n' 'line 2: name each column once'
refused 'variants = n | a\nvariants = 1 | 2' 'line 3: a question has one table'
refused 'variants = n | a' 'line 2: the table has no rows'
refused 'variant = 1 | 2' 'line 2: name the columns first'
refused 'variants = m | a\nvariant = 1 | 2' 'line 2: no student could tell their variant'
for answer in '{spaec} bytes' '{n} to {spaec}' '{ a }' '{a bytes' '{n}\nwhy = {n}, {b2}'; do
    refused "variants = n | a\nvariant = 1 | 2\nask = Which?\nanswer = $answer" 'the table of variants has no column'
done

# Braces may be code or a set, and without a table they are always text.
printf 'question = Take {n}.\nvariants = n\nvariant = 1\nask = Which?\nanswer = {a, b} # {c}\n' >$questions
printf 'question = Say it.\nask = What?\nanswer = {x} bytes\n' >>$questions
expect 0 warplab start 4 --exercises own --student u1
