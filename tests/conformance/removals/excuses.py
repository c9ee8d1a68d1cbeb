"""Why AMD's manuals do not need a wait that LLVM has inserted. A wait with no excuse counts as needed."""

import re
from collections.abc import Iterator

from tests.conformance.removals.listing import Instruction, Listing

# The loads that are under way: for each counter and register, how many of the counter's operations came later.
Pending = dict[tuple[str, str], int]
COUNTERS = {"vmcnt": ["vector"], "loadcnt": ["vector"], "samplecnt": ["sample"], "dscnt": ["lds"], "kmcnt": ["scalar"],
            "lgkmcnt": ["lds", "scalar"]}
LONGEST_WAIT = 20


def counter_of(one: Instruction, generation: int) -> str | None:
    if one.is_scalar_memory:
        return "scalar"
    if one.name.startswith("ds_"):
        return "lds"
    if generation >= 12 and one.name.startswith(("image_sample", "image_gather")):
        return "sample"
    return "vector" if one.is_vector_memory and (generation < 10 or one.loaded) else None


def limits(wait: Instruction) -> Iterator[tuple[str, int]]:
    if wait.name == "s_waitcnt":
        stated = [(name, int(count)) for name, count in re.findall(r"(\w+)\((\d+)\)", wait.text)]
    else:  # the last counter of the name has the low byte
        names, value = wait.name.split("_")[2:], int(wait.text.split(",")[-1], 0)
        stated = [(name, value >> 8 * place & 63) for place, name in enumerate(reversed(names))]
    for name, count in stated:
        yield from ((counter, count) for counter in COUNTERS.get(name, []))


def is_counter_wait(one: Instruction) -> bool:
    return one.name.startswith("s_wait") and one.name not in ("s_wait_alu", "s_waitcnt_depctr")


def uses_too_early(listing: Listing, removed: int, generation: int) -> bool:
    """Runs the paths of the function and its callers to a fixed point, with all their loads at once."""
    function = listing.code[removed].function
    calls = [call for call, callee in listing.callees.items() if callee == function]
    states: dict[int, Pending] = {listing.labels[listing.code[index].function]: {} for index in [removed, *calls]}
    work = list(states)
    while work:
        index = work.pop()
        one, pending = listing.code[index], dict(states[index])
        counter = counter_of(one, generation)
        if index != removed and is_counter_wait(one):
            for name, count in limits(one):
                pending = {key: later for key, later in pending.items() if key[0] != name or later < count}
        for name, register in pending:
            is_refill = name == counter != "scalar" and register in one.loaded - frozenset().union(*one.operands[1:])
            if register in one.named and not is_refill:
                return True
        if counter and counter != "scalar":
            most = 63 if generation >= (9 if counter == "vector" else 10) else 15
            pending = {key: later + (key[0] == counter) for key, later in pending.items()}
            pending = {key: later for key, later in pending.items() if key[0] != counter or later < most}
        pending |= {(counter, register): 0 for register in one.loaded if counter}
        ways: dict[int, Pending] = {following: {} for following in listing.after(index)}
        for following, carried in (ways | dict.fromkeys(listing.after_with_calls(index), pending)).items():
            known = states.get(following)
            merged = dict(known or {})
            for key, later in carried.items():
                merged[key] = min(later, merged.get(key, later))
            if merged != known:
                states[following] = merged
                work.append(following)
    return False


def neighbours(listing: Listing, index: int, backwards: bool, reach: int) -> Iterator[tuple[Instruction, int]]:
    """With the wait states between, which are fewer than `reach`."""
    for other in listing.before[index] if backwards else listing.after(index):
        one = listing.code[other]
        yield one, 0
        if one.wait_states < reach:
            further = neighbours(listing, other, backwards, reach - one.wait_states)
            yield from ((far, between + one.wait_states) for far, between in further)


def is_mask_operand(one: Instruction, register: str) -> bool:
    takes_mask = re.match(r"v_(cndmask|addc|subb|subbrev)_", one.name)
    return bool(takes_mask) and register not in frozenset().union(*one.operands[one.results:-1])


def moves_result(one: Instruction) -> bool:
    return bool(re.search(r"dst_sel:(BYTE_[123]|WORD_1)|op_sel:\[[01,]+,1\]", one.text)) and "v_pk_" not in one.name


def longest_after_matrix(first: Instruction, second: Instruction, target: str) -> int:
    """The most that the tables of the CDNA manuals ask for, whichever operand the two share."""
    in_memory = not second.is_vector
    if "f64" in first.name:
        return (9 if in_memory else 6) if "4x4" in first.name else 18 if in_memory else 19 if target == "gfx950" else 11
    passes = 2 if "_4x4x" in first.name else 8 if "_16x16x" in first.name else 16
    if target in ("gfx908", "gfx90a"):
        return passes + 3
    if first.name.endswith("_f32"):
        return passes + 2
    passes //= 1 if re.search(r"_\d+b_|f8f6f4", first.name) else 2
    return passes + (4 if target == "gfx950" and passes > 2 else 3)


def judge_matrix_pair(first: Instruction, second: Instruction, between: int, target: str) -> str | None:
    if "mfma" in first.name:
        is_shared = first.operands[0] & second.named or first.operands[3] & second.written
        is_same_sum = "mfma" in second.name and first.operands[0] == second.operands[3] and not (
            first.operands[0] & (second.operands[1] | second.operands[2]))
        needed = 0 if not is_shared else 4 if is_same_sum else longest_after_matrix(first, second, target)
    else:
        is_slow = "v_dot" in first.name or (target == "gfx908" and "accvgpr" in first.name)
        needed = 0 if not (first.is_vector and first.written & second.named) else 3 if is_slow else 2
    return None if between < needed else "enough wait states remain without it" if needed else ""


def judge_pair(first: Instruction, second: Instruction, between: int, target: str) -> str | None:
    """None where a manual may need them apart, "" for a pair that has no relation, or else the excuse."""
    if first.is_vector_memory and re.search(r"store.*(x3|x4|xyz)|cmpswap_x2", first.name):
        return None if second.is_vector and between < 2 and first.named & second.written else ""
    matrix = "mfma|v_dot|accvgpr" if target == "gfx908" else "mfma|v_dot"
    if re.search(matrix, first.name + second.name) and second.name[0] != "s":
        if (verdict := judge_matrix_pair(first, second, between, target)) != "":
            return verdict
    if between >= 5 or not (first.is_vector or first.name.startswith("s_")):
        return ""
    if not first.is_vector:
        return None if between < 2 and ("setreg" in first.name or "m0" in first.written and between < 1) else ""
    scalars = {register for register in first.written if register[0] not in "va" or register == "vcc"}
    if "cmpx" in first.name or (second.is_vector_memory and scalars & second.named):
        return None
    if not second.is_vector:
        return ""
    if between < 4 and ("div_fmas" in second.name and "vcc" in scalars or "lane" in second.name and
                        scalars & second.operands[-1]):
        return None
    read = first.written & (second.named if re.search("mac|swap", second.name) else second.sources)
    if between < 2 and read & scalars:
        return "a carry or mask needs none" if all(is_mask_operand(second, one) for one in read) else None
    if between < 2 and re.search("dpp|permlane", second.name) and first.written & second.named:
        return None if read else "DPP only overwrites the register"
    if between < 1 and first.written & second.named:
        is_late = re.match(r"v_(exp|log|rcp|rsq|sqrt|sin|cos)_", first.name) or moves_result(first)
        if read and (is_late or re.search("read(first)?lane", second.name)):
            return None
        if is_late or re.search(r"sdwa|v_pk_|mix|16", first.name):
            return "the result is not moved, or is not read"
    return ""


def excuse_nop(listing: Listing, index: int, kept: int, target: str) -> str | None:
    reach = LONGEST_WAIT if "mfma" in listing.text else 5
    excuses = {
        judge_pair(first, second, earlier + kept + later, target)
        for first, earlier in neighbours(listing, index, True, reach)
        for second, later in neighbours(listing, index, False, reach - earlier)
    }
    if None in excuses:
        return None
    if listing.code[index - 1].is_inline:
        return "LLVM cannot see into inline assembly"
    following = listing.code[index + 1]
    breaks_clause = following.is_vector_memory or following.is_scalar_memory
    return max(filter(None, excuses), default="it parts memory instructions for XNACK" if breaks_clause else None)


def excuse(listing: Listing, index: int, kept: int, target: str) -> str | None:
    """`kept` wait states of an s_nop stay."""
    one = listing.code[index]
    generation = int(re.sub(r"^gfx(\d+)\w\w\b.*", r"\1", target))
    if not listing.is_reached(index):
        return "it follows a trap, and never runs"
    if one.name == "s_nop":
        return "RDNA needs no s_nop" if generation >= 10 else excuse_nop(listing, index, kept, target.split(":")[0])
    if not is_counter_wait(one):
        return None if generation >= 12 else "no manual has this workaround"
    return None if uses_too_early(listing, index, generation) else "no register needs it"
