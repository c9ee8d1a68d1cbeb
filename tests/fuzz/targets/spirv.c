// SPIR-V modules: reading, checking, and the three ways in which hsacc rewrites one.
#include "format/spirv/spirv.h"
#include "compile/spirv/spirv_amdgcn.h"
#include "compile/spirv/spirv_constants.h"
#include "format/spirv/spirv_order.h"
#include "fuzz.h"

static void set_constants(SpirvModule *module) {
    StrList settings = {0}, applied = {0};
    Error err;
    for (size_t i = 0; i < module->constant_count && i < 8; i++) {
        const SpirvConstant *constant = &module->constants[i];
        strlist_addf(&settings, "%u=%s", constant->id, spirv_constant_value(constant).text);
    }
    if (ACCEPTED(spirv_constants_apply(module, &applied, &settings, &err), &err)) {
        SpirvModule again;
        REQUIRE(spirv_read(&again, spirv_bytes(module), &err) &&
                again.constant_count == module->constant_count);
        spirv_free(&again);
    }
    strlist_free(&applied);
    strlist_free(&settings);
}

void fuzz_one(Bytes input) {
    SpirvModule module;
    Error err;
    if (!ACCEPTED(spirv_read(&module, input, &err), &err))
        return;
    size_t end = module.word_count;
    for (SpirvInstruction op = {0}; spirv_next(&op, &module);)
        end = op.at + 1 + op.count;
    REQUIRE(end == module.word_count && end * sizeof(uint32_t) == input.size);
    (void)ACCEPTED(spirv_check_bytes(input, &err), &err);

    Buffer out = {0};
    if (ACCEPTED(spirv_order_blocks(&out, input, &err), &err))
        REQUIRE(out.size == input.size);
    spirv_amdgcn_make_plain(&out, &module);
    set_constants(&module);
    buffer_free(&out);
    spirv_free(&module);
}
