#!/bin/bash
# With ECC a 16-bit load clears its register's other half, and so compilers then do without these loads.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void load(global uint *out, global const ushort *in) {
    uint low = 0xaaaabbbb, high = low;
    __asm volatile("global_load_short_d16 %0, %2, off\n global_load_ubyte_d16_hi %1, %2, off\n s_waitcnt 0"
                   : "+&v"(low), "+&v"(high) : "v"(in));
    out[0] = low, out[1] = high;
    volatile global const ushort *own = in + get_local_id(0);
    out[2] = as_uint((ushort2)(own[1], own[0]));
}
END
printf '\x34\x12\x78\x56' >in.bin
while read -r target expected; do
    hsacc_ok run --device=sim "-mcpu=$target" k.cl --global 1 --arg 'out:out.bin:uint[3]' --arg in:in.bin
    expect_equal "$(od -An -t x4 out.bin)" " $expected 12345678"
done <<'END'
gfx906:sramecc+ 00001234 00340000
gfx90a 00001234 00340000
gfx906:sramecc- aaaa1234 0034bbbb
gfx900 aaaa1234 0034bbbb
gfx1030 aaaa1234 0034bbbb
END

if (($(llvm_major) >= 19)); then
    hsacc_quiet -mcpu=gfx9-generic -mcode-object-version=6 k.cl -o generic.hsaco
    launch=(run --device=sim generic.hsaco --global 1 --arg 'out:out.bin:uint[3]' --arg in:in.bin)
    hsacc_ok "${launch[@]}" -mcpu=gfx906:sramecc-
    run "$HSACC" "${launch[@]}" -mcpu=gfx906
    expect_status 1
    expect_stderr 'generic code expects to stay and sramecc. clears'
fi
