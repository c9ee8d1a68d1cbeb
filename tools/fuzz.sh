# `./dev fuzz`: the targets of tests/fuzz under libFuzzer, ASan and UBSan.

FUZZ_FOLDER=$PWD/build/fuzz
FUZZ_MOST_FAILURES=20 # a seed that fails would otherwise be run without end

build_fuzzers() {
    cmake -B "$FUZZ_FOLDER" -G Ninja --log-level=WARNING -DHSACC_BUILD_TESTS=ON -DHSACC_LIBFUZZER=ON \
        -DCMAKE_C_COMPILER=clang-15 -DCMAKE_BUILD_TYPE=None \
        '-DCMAKE_C_FLAGS=-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all' \
        >/dev/null
    cmake --build "$FUZZ_FOLDER" --parallel "$(nproc)" --target "${@/#/fuzz_}"
}

# fuzz_cpu_seconds NAME
fuzz_cpu_seconds() {
    awk '$1 == "cpu" { cpu += $2 + $3 } END { printf "%d", cpu }' "$FUZZ_FOLDER/runs/$1/log"
}

# fuzz_for SECONDS NAME: starts again until the target has had that much CPU time. libFuzzer counts time by the clock,
# of which a busy machine gives it only a part, and it ends at each finding.
fuzz_for() {
    local run=$FUZZ_FOLDER/runs/$2 failures=0 left TIMEFORMAT='cpu %U %S'
    rm -rf "$run/findings" "$run/tmp"
    mkdir -p "$run"/{corpus,findings,tmp}
    : >"$run/log"
    while left=$(($1 - $(fuzz_cpu_seconds "$2"))) && ((left > 0 && failures < FUZZ_MOST_FAILURES)); do
        {
            time TMPDIR=$run/tmp ASAN_SYMBOLIZER_PATH=$(command -v llvm-symbolizer-15) \
                "$FUZZ_FOLDER/tests/fuzz/fuzz_$2" "-max_total_time=$left" -max_len=32768 -timeout=60 -print_final_stats=1 \
                "-artifact_prefix=$run/findings/" "$run/corpus" "$FUZZ_FOLDER/seeds/$2"
        } 2>>"$run/log" || failures=$((failures + 1))
    done
}

# fuzz_report NAME...: fails if there is a finding.
fuzz_report() {
    local name findings total=0
    printf '%-16s %12s %12s %9s\n' target executions 'CPU seconds' findings
    for name; do
        findings=$(find "$FUZZ_FOLDER/runs/$name/findings" -type f ! -name 'slow-*' | wc -l)
        total=$((total + findings))
        awk -v name="$name" -v cpu="$(fuzz_cpu_seconds "$name")" -v findings="$findings" '
            $1 == "stat::number_of_executed_units:" { runs += $2 }
            END { printf "%-16s %12d %12d %9d\n", name, runs, cpu, findings }' "$FUZZ_FOLDER/runs/$name/log"
    done
    ((total == 0)) || die "see build/fuzz/runs/NAME/log; build/fuzz/tests/fuzz/fuzz_NAME FINDING repeats a finding"
}

# fuzz [NAME...] [--seconds N] [--jobs N]
fuzz() {
    local names=() seconds=600 jobs name
    jobs=$(nproc)
    while (($# > 0)); do
        case $1 in
        --seconds | --jobs)
            [[ ${2-} =~ ^[1-9][0-9]*$ ]] || die_of_usage "$1 takes a whole number from 1 up"
            if [[ $1 == --jobs ]]; then jobs=$2; else seconds=$2; fi
            shift
            ;;
        *)
            [[ -f tests/fuzz/targets/$1.c ]] || die_of_usage "there is no fuzz target '$1'; see tests/fuzz/targets"
            names+=("$1")
            ;;
        esac
        shift
    done
    ((${#names[@]} > 0)) || mapfile -t names < <(basename -s .c tests/fuzz/targets/*.c)
    build_fuzzers "${names[@]}"
    bash tests/fuzz/seeds.sh build/bin/hsacc "$FUZZ_FOLDER/seeds"
    for name in "${names[@]}"; do
        (($(jobs -pr | wc -l) < jobs)) || wait -n
        say "fuzzing $name for $seconds s of CPU time"
        fuzz_for "$seconds" "$name" &
    done
    wait
    fuzz_report "${names[@]}"
}
