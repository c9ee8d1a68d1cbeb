// Splitting IR text: each kernel that is exported is so by exactly one piece.
#include "fuzz.h"
#include "ir/split/piece_text.h"

static void check_pieces(const Partition *partition) {
    for (size_t i = 0; i < partition->pieces.count; i++) {
        const Piece *piece = &partition->pieces.items[i];
        Buffer text = {0};
        piece_text_write(&text, partition, i);
        REQUIRE(!text.failed &&
                (piece->kind != PIECE_KERNEL ||
                 (piece->kernel_count == 1 && bytes_contain(buffer_bytes(&text), "amdgpu_kernel "))));
        for (size_t k = 0; k < piece->roots.count; k++)
            REQUIRE(partition->placements[piece->roots.items[k]].home == i);
        buffer_free(&text);
    }
}

void fuzz_one(Bytes input) {
    Buffer text = {0};
    IrModule module = {0};
    Partition partition = {0};
    Error err;
    buffer_add_bytes(&text, input);
    if (ir_module_read(&module, buffer_text(&text), &err)) {
        REQUIRE(
            partition_make(&partition, &module, (PartitionRules){input.size % 2, input.size % 7 == 0}, &err));
        REQUIRE(partition.pieces.count > 0);
        check_pieces(&partition);
    }
    partition_free(&partition);
    ir_module_free(&module);
    buffer_free(&text);
}
