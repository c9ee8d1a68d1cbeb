// Sets registers, runs instructions and prints registers, as the lines of its input say.
//
//     reset | set PLACE NUMBER LANE VALUE | get PLACE NUMBER LANE | run BYTES TEXT
//
// A place is v, s, scc, mode, mem or lds. The number of the last two is a byte's, and a word is moved.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bench.h"

static void *find_word(Wave *wave, uint32_t *scc, char **rest) {
    const char *place = strtok_r(NULL, " ", rest);
    size_t number = strtoul(*rest, rest, 10), lane = strtoul(*rest, rest, 10);
    return text_equal(place, "v")      ? (void *)&wave->v[number].lane[lane]
           : text_equal(place, "s")    ? (void *)&wave->s[number]
           : text_equal(place, "mem")  ? (void *)&bench_memory[number]
           : text_equal(place, "lds")  ? (void *)&wave->lds[number]
           : text_equal(place, "mode") ? (void *)&wave->mode
                                       : scc;
}

static void move_word(Wave *wave, bool sets, char *rest) {
    uint32_t scc = wave->scc,
             generation = wave->mode &
                          (wave->generation >= 12 ? MODE_GENERATION | MODE_FIXED_IN_GFX12 : MODE_GENERATION);
    void *word = find_word(wave, &scc, &rest);
    if (sets)
        memcpy(word, &(uint32_t){(uint32_t)strtoul(rest, NULL, 16)}, sizeof(uint32_t));
    else
        printf(wave->state == WAVE_FAILED ? "fails\n" : "%x\n", load_u32(word));
    wave->scc = scc;
    wave->mode |= generation;
}

int main(int count, char **arguments) {
    if (count < 3)
        return 2;
    Wave *wave = bench_open(arguments[1], arguments[2]);
    for (char line[512], *rest; fgets(line, sizeof line, stdin);) {
        const char *verb = strtok_r(line, " \n", &rest);
        if (text_equal(verb, "reset")) {
            bench_reset(wave);
            memset(bench_memory, 0, sizeof bench_memory);
        } else if (!text_equal(verb, "run")) {
            move_word(wave, text_equal(verb, "set"), rest);
        } else if (wave->state != WAVE_FAILED) {
            wave_run(wave, bench_decode(wave, rest));
        }
    }
    return 0;
}
