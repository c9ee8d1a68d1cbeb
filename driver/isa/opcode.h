// The one table of opcodes. Each has a line in rows/, which gives its facts here and its meaning in sim/.
#pragma once

#include "format/target/instruction_class.h"
#include "isa/operand.h"
#include "isa/texel.h"

// How an opcode's modifiers are read, and what runs it.
typedef enum {
    FAMILY_UNKNOWN,
    FAMILY_CONTROL,
    FAMILY_SALU,
    FAMILY_VALU,
    FAMILY_PACKED,       // a vector opcode on each half of its operands
    FAMILY_MIXED,        // an f32 opcode whose operands may be f16
    FAMILY_DOT,          // a vector opcode with the modifiers of a packed one
    FAMILY_SCALAR_FLOAT, // a vector opcode on scalar registers
    FAMILY_DUAL,
    FAMILY_LANES, // moves values between lanes or registers
    FAMILY_CONVERT,
    FAMILY_MATRIX,
    FAMILY_SCALAR_MEMORY,
    FAMILY_SCALAR_BUFFER,
    FAMILY_FLAT,
    FAMILY_GLOBAL,
    FAMILY_SCRATCH,
    FAMILY_BUFFER,
    FAMILY_TEXEL, // images and typed buffers
    FAMILY_LDS,
    FAMILY_WAVE_SYNC,
    FAMILY_COUNT,
} Family;

// Where a decoded instruction keeps each operand.
typedef enum {
    SLOT_RESULT,
    SLOT_A,
    SLOT_B,
    SLOT_C,
    SLOT_MASK_IN,
    SLOT_MASK_OUT,
    SLOT_COUNT,
    SLOT_SCALE_A = SLOT_MASK_IN,
    SLOT_SCALE_B = SLOT_MASK_OUT,
    SLOT_DATA = SLOT_A,
    SLOT_SECOND_DATA = SLOT_B,
    SLOT_ADDRESS = SLOT_C,    // each lane's own part of it
    SLOT_BASE = SLOT_MASK_IN, // a scalar address, or a descriptor
    SLOT_OFFSET = SLOT_MASK_OUT,
    SLOT_SAMPLER = SLOT_MASK_OUT,
} Slot;

// What an operand in the text is for.
typedef enum {
    ROLE_NONE, // takes no operand
    ROLE_RESULT,
    ROLE_RETURNED, // a result that the text may lack
    ROLE_BOTH,     // a result that is read first
    ROLE_A,
    ROLE_B,
    ROLE_C,
    ROLE_SWAPPED, // the first source, which is also written
    ROLE_MASK_IN, // VCC when the text lacks it
    ROLE_MASK_OUT,
    ROLE_SCALE_A,
    ROLE_SCALE_B,
    ROLE_DATA,
    ROLE_SECOND_DATA,
    ROLE_ADDRESS,
    ROLE_BASE,
    ROLE_OFFSET,
    ROLE_SAMPLER,
    ROLE_FIELD, // shows a field of the encoding, which is read there
    ROLE_COUNT,
} Role;

// clang-format off
#define PLAIN 0ULL

// Registers that the text does not name. Vector instructions read EXEC without saying so.
#define READS_EXEC      (1ULL << 0)
#define WRITES_EXEC     (1ULL << 1)
#define READS_VCC       (1ULL << 2)
#define READS_SCC       (1ULL << 3)
#define WRITES_SCC      (1ULL << 4)
#define READS_M0        (1ULL << 5)
#define WRITES_M0       (1ULL << 6)

// What an instruction does, for those who watch it.
#define BRANCHES        (1ULL << 7)  // by the offset in its low 16 bits
#define JUMPS           (1ULL << 8)  // to an address in a register
#define CALLS           (1ULL << 9)
#define ENDS            (1ULL << 10)
#define BARRIER         (1ULL << 11) // arrives at one, waits at one, or both
#define WAITS           (1ULL << 12) // for memory: see counters.h
#define IDLE            (1ULL << 13) // may stand in a loop that does nothing but wait
#define MOVES_BITS      (1ULL << 14) // each bit of the result is a copy or a constant
#define COMPARES        (1ULL << 15) // the result is a condition
#define EXCHANGES       (1ULL << 16) // an atomic that stores its data unchanged, if at all
#define CROSSES_LANES   (1ULL << 17)
#define INDEXES         (1ULL << 18) // reaches registers that it does not name
#define FIRST_LANE      (1ULL << 19) // uses the first active lane alone
#define NAMED_LANE      (1ULL << 20) // uses the lane that its second source names
#define BYPASSES_CACHE  (1ULL << 21) // as atomic and volatile accesses do; from the modifiers

// The form of its text, and of its arithmetic.
#define SHOWS_FIELDS    (1ULL << 22) // what follows its roles in the text is read from the encoding
#define READS_MASK      (1ULL << 23)
#define WRITES_MASK     (1ULL << 24)
#define ACCUMULATES     (1ULL << 25) // the third source is the result's register
#define KEEPS_HIGH      (1ULL << 26) // on gfx9, a 16-bit result leaves the other half; from gfx10 all do
#define FLUSHES         (1ULL << 27) // denormals become zero whatever the mode
#define RAW_INPUT       (1ULL << 28) // denormal sources are read as they are whatever the mode
#define SELECTS         (1ULL << 29) // gives the bits of one of its sources, which no mode changes
#define OWN_NANS        (1ULL << 30) // does not just pass on the first NaN
#define SATURABLE       (1ULL << 31) // an integer opcode that takes `clamp`
#define TO_NEAREST      (1ULL << 32) // whatever the rounding mode
#define TAKES_SIGNS     (1ULL << 33) // neg_lo says which integer factors have a sign
#define TAKES_TABLE     (1ULL << 34) // of bitop3
#define TAKES_OP_SEL    (1ULL << 35) // with a meaning of its own
#define TESTS           (1ULL << 36) // SCC says whether the result is not zero
#define SAVES_EXEC      (1ULL << 37) // the result is the old EXEC
#define SCALED          (1ULL << 38)
#define SPARSE          (1ULL << 39)
#define STOCHASTIC      (1ULL << 40)

// The form of a memory access. The halves also serve for a vector opcode's fixed choice.
#define SIGNED          (1ULL << 41)
#define LOW_HALF        (1ULL << 42)
#define HIGH_HALF       (1ULL << 43)
#define TWO_ADDRESSES   (1ULL << 44)
#define STRIDE_64       (1ULL << 45)
#define ADDS_LANE       (1ULL << 46) // four bytes for each lane stand in for a vector address
#define LDS_DATA        (1ULL << 47) // the data comes from LDS or goes there, and passes no register
#define COUNTS_LANES    (1ULL << 48) // one atomic for the wave, with the number of active lanes
#define BLOCK           (1ULL << 49) // M0 has a bit for each of 32 registers
#define WIDE_OFFSET     (1ULL << 50) // the scalar offset counts 64 bytes
#define FORMATTED       (1ULL << 51) // converts between a format in memory and four channels

// Finer points of float arithmetic.
#define RAW_OUTPUT      (1ULL << 52) // a denormal result stays whatever the mode
#define ALWAYS_SCALES   (1ULL << 53) // omod applies even where denormal results are kept
// clang-format on

typedef enum { ACCESS_NONE, ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

// What an atomic leaves in memory: see sim/memory/atomic.c.
typedef enum {
    UPDATE_NONE,
    UPDATE_SWAP,
    UPDATE_CMPSWAP,
    UPDATE_CMPST, // the same, with the operands the other way round
    UPDATE_CONDXCHG,
    UPDATE_ADD,
    UPDATE_SUB,
    UPDATE_RSUB,
    UPDATE_INC,
    UPDATE_DEC,
    UPDATE_CSUB,
    UPDATE_COND_SUB,
    UPDATE_WRAP,
    UPDATE_UMIN,
    UPDATE_UMAX,
    UPDATE_SMIN,
    UPDATE_SMAX,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_MSKOR,
    UPDATE_FADD,
    UPDATE_FMIN,
    UPDATE_FMAX,
    UPDATE_FCMPSWAP,
    UPDATE_FCMPST,
    UPDATE_PK_ADD_F16,
    UPDATE_PK_ADD_BF16,
} Update;

// The elements of matrices and of narrow conversions.
typedef enum {
    ELEMENT_F64,
    ELEMENT_F32,
    ELEMENT_XF32, // an f32 of which only 10 bits of the fraction count
    ELEMENT_F16,
    ELEMENT_BF16,
    ELEMENT_FP8, // from here in the order in which cbsz and blgp number them
    ELEMENT_BF8,
    ELEMENT_FP6,
    ELEMENT_BF6,
    ELEMENT_FP4,
    ELEMENT_F8F6F4, // one of those five, which a modifier picks
    ELEMENT_I32,
    ELEMENT_I8,
    ELEMENT_U8,
    ELEMENT_I4,
    ELEMENT_U4,
} Element;

unsigned element_bits(Element element);

// The operations of the first two return in order. Those of the last, such as scalar loads, do not, so only a
// wait for zero covers one.
typedef enum { QUEUE_NONE, QUEUE_VECTOR, QUEUE_LDS, QUEUE_UNORDERED, QUEUE_COUNT } MemoryQueue;

typedef enum {
#define ROW(name, ...) OP_##name,
#include "isa/rows/all.def"
#undef ROW
    OPCODE_COUNT
} OpcodeId;

enum { LONGEST_NAME = 48 };

typedef struct {
    char name[LONGEST_NAME]; // gfx9's, where it has one: see text/names.h
    uint64_t flags;
    uint16_t id, meaning;      // OpcodeId; the second is that of the row with the expression
    uint8_t family;            // Family
    uint8_t instruction_class; // InstructionClass
    uint8_t queue;             // MemoryQueue, on whose counter it counts
    uint8_t roles[SLOT_COUNT]; // Role, in the order of the text
    uint8_t types[SLOT_C + 1]; // ValueType, by slot
    struct {
        uint8_t kind;            // AccessKind
        uint8_t size;            // in bytes
        uint8_t update;          // Update
        uint8_t transposed_bits; // of each element, for a load that transposes
    } access;
    struct {
        uint8_t size, depth, blocks; // M and N; K; and how many products
        uint8_t sum, a, b;           // Element
    } matrix;
    struct {
        uint8_t to, from;       // Element
        uint8_t count, sources; // of elements, and of the operands that take turns to give one
    } convert;
    struct {
        uint8_t action; // TexelAction
        uint8_t dmask;  // of a typed buffer instruction
        uint16_t flags; // TexelFlag
    } texel;
} Opcode;

const Opcode *opcode_at(OpcodeId id);

// The row OP_unknown when there is no other.
const Opcode *opcode_named(const char *name);
