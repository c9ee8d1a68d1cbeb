# shellcheck shell=bash
# Writing small kernels in assembly, and asking `hsacc lint` about them.

# begin TARGET: starts an empty k.s. Fails, and says so, when the toolchain does not know the target.
begin() {
    target=$1
    [[ -s $SANDBOX/known ]] || "$HSACC" targets --json | jq -r '.targets[] | select(.supported) | .name' >"$SANDBOX/known"
    grep -qx "$target" "$SANDBOX/known" || ! echo "skipped: $target, which the toolchain does not know" || return 1
    : >"$SANDBOX/code"
    : >"$SANDBOX/entries"
    : >"$SANDBOX/expected"
}

# add_kernel NAME 'INSTRUCTION; ...' [KEY=VALUE...]: a key that starts with '.' is the metadata's, and any other the
# descriptor's, without '.amdhsa_'. By default the two agree, and declare plenty of registers and LDS.
add_kernel() {
    local -A keys=([next_free_vgpr]=128 [next_free_sgpr]=96 [group_segment_fixed_size]=1024 [.name]=$1 [.symbol]=$1.kd
        [.kernarg_segment_size]=0 [.kernarg_segment_align]=8 [.max_flat_workgroup_size]=64 [.sgpr_count]=1 [.vgpr_count]=1
        [.wavefront_size]=64 [private_segment_fixed_size]=0)
    local key directives='' entry=''
    [[ $target != gfx90a && $target != gfx9[45]? ]] || keys[accum_offset]=64
    [[ $target != gfx1??? ]] || keys+=([wavefront_size32]=1 [.wavefront_size]=32)
    for key in "${@:3}"; do keys[${key%%=*}]=${key#*=}; done
    for key in {group,private}_segment_fixed_size; do : "${keys[.$key]:=${keys[$key]}}"; done
    for key in "${!keys[@]}"; do
        if [[ $key == .* ]]; then entry+="$key: ${keys[$key]}, "; else directives+=".amdhsa_$key ${keys[$key]}"$'\n'; fi
    done
    printf '%s\n' .text ".globl $1" '.p2align 8' ".type $1,@function" "$1:" "${2//;/$'\n'}" s_endpgm \
        .rodata '.p2align 6' ".amdhsa_kernel $1" "$directives.end_amdhsa_kernel" >>"$SANDBOX/code"
    echo "  - {${entry%, }}" >>"$SANDBOX/entries"
}

# add_function NAME 'INSTRUCTION; ...'
add_function() { printf '%s\n' .text ".type $1,@function" "$1:" "${2//;/$'\n'}" >>"$SANDBOX/code"; }

# The instructions that call a function, which returns through s[30:31].
call() {
    echo "s_getpc_b64 s[28:29]; s_add_u32 s28, s28, $1@rel32@lo+4; s_addc_u32 s29, s29, $1@rel32@hi+12;" \
        's_swappc_b64 s[30:31], s[28:29]'
}

write_source() {
    printf '%s\n' "$(<"$SANDBOX/code")" .amdgpu_metadata 'amdhsa.version: [1, 1]' amdhsa.kernels: \
        "$(<"$SANDBOX/entries")" .end_amdgpu_metadata >k.s
}

# breaks RULE, and passes: add_kernel without a name, for expect_verdicts.
kernel_count=0
breaks() {
    add_kernel "k$((++kernel_count))" "${@:2}"
    echo "k$kernel_count $1" >>"$SANDBOX/expected"
}
passes() { add_kernel "k$((++kernel_count))" "$@"; }

# Each kernel since `begin` has just the findings that were announced. Arguments go to lint.
expect_verdicts() {
    write_source
    run "$HSACC" lint --json "-mcpu=$target" k.s "$@"
    expect_json '.functions > 0 and .unknown_instructions == 0'
    jq -r '.findings[] | "\(.kernel) \(.rule)"' "$STDOUT" | sort -u >"$SANDBOX/found"
    sort "$SANDBOX/expected" | diff - "$SANDBOX/found" >"$SANDBOX/difference" || fail "on $target, expected (<) and found (>):" \
        "$(cat "$SANDBOX/difference"; sed -n "/^$(awk '/^[<>]/ { print $2; exit }' "$SANDBOX/difference"):/,/s_endpgm/p" k.s)"
    if [[ -s $SANDBOX/expected ]]; then expect_status 1; else expect_status 0; fi
}
