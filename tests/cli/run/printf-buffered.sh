#!/bin/bash
# -mprintf-kind=buffered prints what the default kind does.
# labels: compile
source "$(dirname "$0")/../lib.sh"

(($(llvm_major) >= 17)) || skip "the flag came with LLVM 17"
cat >k.hip <<'END'
#include <hip/hip_runtime.h>
__device__ const char *texts[] = {"%d: chosen, %c\n", "seven b"};
extern "C" __global__ void say(int n, int lines) {
    for (int i = 0; i < lines; i++)
        printf("%d, %5.2f, %s, %s, %lld, %c: 100%%\t\\n\n", -n, n / 2.0f, "eight by", texts[n % 2], 1LL << 40, 'x');
    printf(texts[n / 8], n, 'b');
    printf("end\n");
}
extern "C" __global__ void chosen(int n) { printf(texts[n], 3, 'a'); }
END
say=(run -mcpu=gfx906 --device=sim -mprintf-kind=buffered k.hip --global 1)
hsacc_ok "${say[@]}" --kernel say --arg int:5 --arg int:1
expect_equal "$(cat "$STDOUT")" $'-5,  2.50, eight by, seven b, 1099511627776, x: 100%\t\\n\n5: chosen, b\nend'
hsacc_ok "${say[@]}" --kernel chosen --arg int:0
expect_equal "$(cat "$STDOUT")" '3: chosen, a'
hsacc_fails "${say[@]}" --kernel say --arg int:5 --arg int:20000
expect_stderr 'filled the printf buffer'
