/* The classes of instruction, whatever their encoding: which stage reads each operand, when the result
 * is ready, and what value it has. Stages and latencies follow LLVM's ARMScheduleM7.td and jnk0le's
 * measurements (docs/internals/timing.md). */
#include "model.h"

typedef struct {
    Inference *inference;
    Op *op;
    u32 pc;  /* as the instruction reads it: its address plus 4 */
    u32 it;  /* instructions left in the IT block, this one included */
} Decoder;

static inline u32 field(u32 word, u32 low, u32 width) { return word >> low & ((1u << width) - 1); }

static Value use(Decoder *d, u32 reg, u32 stage)
{
    if (reg == PC)
        return constant(d->pc);
    if (reg >= FLAGS)
        return UNKNOWN;
    d->op->reads[stage] |= BIT(reg);
    return d->inference->registers[reg];
}

static void assign(Decoder *d, u32 reg, Value value)
{
    d->inference->registers[reg] = d->it ? guess(d->inference, value) : value;
}

static void define(Decoder *d, u32 reg, Value value)
{
    if (reg == PC) {
        d->op->traits |= BRANCH | INDIRECT;
    } else if (reg < FLAGS) {
        d->op->writes |= BIT(reg);
        assign(d, reg, value);
    }
}

static void set_flags(Decoder *d, bool sets) { d->op->writes |= sets ? BIT(FLAGS) : 0; }

static void use_flags(Decoder *d, u32 stage) { d->op->reads[stage] |= BIT(FLAGS); }

static Value apply(Decoder *d, Operation operation, Value a, Value b)
{
    return combine(d->inference, operation, a, b);
}

/* Data processing, numbered as in the 32-bit encodings. */
enum { AND, BIC, ORR, ORN, EOR, ADD = 8, ADC = 10, SBC, SUB = 13, RSB };
enum { NO_REGISTER = 255 };

/* With no `rn`, ORR is MOV and ORN is MVN. With no `rd`, only the flags are written. */
static void alu(Decoder *d, u32 opcode, u32 rd, u32 rn, Value operand)
{
    Value first = rn == NO_REGISTER ? constant(0) : use(d, rn, EX2), result = UNKNOWN;
    bool move = opcode == ORR && rn == NO_REGISTER;
    if (opcode == BIC || opcode == ORN)
        operand = apply(d, N_EOR, operand, constant(~0u));
    switch (opcode) {
    case AND: case BIC: result = apply(d, N_AND, first, operand); break;
    case ORR: case ORN: result = move ? operand : apply(d, N_ORR, first, operand); break;
    case EOR: result = apply(d, N_EOR, first, operand); break;
    case ADD: result = apply(d, N_ADD, first, operand); break;
    case SUB: result = apply(d, N_SUB, first, operand); break;
    case RSB: result = apply(d, N_SUB, operand, first); break;
    default: use_flags(d, EX2);
    }
    if ((move || opcode == ADD || opcode == SUB) && !(d->op->traits & SHIFTER))
        d->op->traits |= EARLY_ADD;
    define(d, rd, result);
}

/* An amount of 0 encodes 32 for the right shifts. */
static Value shift_by(Decoder *d, Value value, u32 type, u32 amount)
{
    return apply(d, N_LSL + type, value, constant(amount || !type ? amount : 32));
}

static Value shifted_operand(Decoder *d, u32 rm, u32 type, u32 amount)
{
    if (!type && !amount)
        return use(d, rm, EX2);
    d->op->traits |= SHIFTER;
    if (type == 3 && !amount) { /* RRX */
        use(d, rm, EX1);
        use_flags(d, EX2);
        return UNKNOWN;
    }
    return shift_by(d, use(d, rm, EX1), type, amount);
}

static void pure_shift(Decoder *d, u32 rd, Value result)
{
    d->op->traits |= PURE_SHIFT;
    define(d, rd, result);
}

/* Bit-field and DSP instructions share one unit, which only the older slot reaches. */
static void dsp(Decoder *d, u32 rd, Value result, u32 traits, u32 ready)
{
    d->op->traits |= OLDER | traits;
    d->op->ready = ready;
    define(d, rd, result);
}

static Value extract(Decoder *d, Value value, u32 low, u32 width, bool is_signed)
{
    Value top = apply(d, N_LSL, value, constant(32 - low - width));
    return apply(d, is_signed ? N_ASR : N_LSR, top, constant(32 - width));
}

static Value multiply(Decoder *d, u32 rn, u32 rm)
{
    d->op->traits |= MAC;
    d->op->ready = EX4;
    return apply(d, N_MUL, use(d, rn, EX2), use(d, rm, EX2));
}

static void branch(Decoder *d, u32 traits)
{
    d->op->traits |= BRANCH | traits;
    if (traits & CALL)
        define(d, LR, UNKNOWN);
}

static void system_instruction(Decoder *d)
{
    d->op->traits |= ALONE;
    d->op->ready = STAGES;
}

static Value base_address(Decoder *d, u32 rn) { return rn == PC ? constant(d->pc & ~3u) : use(d, rn, EX1); }

static void write_back(Decoder *d, u32 rn, Value value)
{
    if (rn != PC) {
        d->op->updated = rn;
        assign(d, rn, value);
    }
}

/* The address of an access with an immediate offset, before or after indexing. */
static Value indexed(Decoder *d, u32 rn, u32 offset, bool before, bool update)
{
    Value base = base_address(d, rn);
    if (update)
        write_back(d, rn, plus(base, offset));
    return before ? plus(base, offset) : base;
}

/* Moves one register. An instruction that moves several calls this for each, lowest address first. */
static void transfer(Decoder *d, bool load, u32 rt, Value address, u32 bytes, bool is_signed)
{
    Op *op = d->op;
    if (!op->bytes)
        op->address = address;
    op->bytes += bytes;
    op->traits |= load ? LOAD : STORE;
    if (op->bytes > 4) {
        op->traits |= ALONE | WORD_ALIGNED;
        op->cycles = (op->bytes + 7) / 8;
    }
    if (!load) {
        note_store(d->inference, address, use(d, rt, EX4), bytes);
        return;
    }
    Value value = loaded(d->inference, address, bytes);
    op->ready = bytes == 4 ? EX3 : EX4;
    define(d, rt, is_signed ? extract(d, value, 0, 8 * bytes, true) : value);
}

static void transfer_multiple(Decoder *d, bool load, u32 rn, u64 list, bool descending, bool update)
{
    u32 bytes = 0;
    for (u64 rest = list; rest; rest &= rest - 1)
        bytes += 4;
    Value address = indexed(d, rn, descending ? -bytes : bytes, descending, update);
    for (; list; list &= list - 1, address = plus(address, 4))
        transfer(d, load, __builtin_ctzll(list), address, 4, false);
    d->op->traits |= ALONE | WORD_ALIGNED;
}
