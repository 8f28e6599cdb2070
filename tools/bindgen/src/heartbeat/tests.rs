//! Builds small modules, adds the heartbeat, and runs them on Node.

use super::{FUEL, add};
use crate::node::output_of;
use walrus::ir::BinaryOp;
use walrus::{FunctionBuilder, FunctionId, InstrSeqBuilder, LocalId, MemoryId, Module, ValType};

/// Calls `run` with `argument`. The heartbeat throws at its thousandth call, as a limit would.
const RUNNER: &str = "
let beats = 0;
const heartbeat = () => { if (++beats === 1000) throw 'stopped'; };
const { run } = new WebAssembly.Instance(module, { shim: { heartbeat } }).exports;
try { run(argument); console.log(beats); }
catch (error) { console.log(error instanceof WebAssembly.RuntimeError ? 'trapped' : error); }";

/// What the body of `run` can use.
struct Parts {
    argument: LocalId,
    memory: MemoryId,
    /// A function that does nothing.
    callee: FunctionId,
    run: FunctionId,
}

/// Returns the number of heartbeats, or how the run was ended.
fn outcome(argument: i32, write_body: impl FnOnce(&mut InstrSeqBuilder, &Parts)) -> String {
    let mut module = Module::default();
    let no_values = module.types.add(&[], &[]);
    module.add_import_func("shim", "heartbeat", no_values);
    let memory = module.memories.add_local(false, false, 64, None, None);
    let callee =
        FunctionBuilder::new(&mut module.types, &[], &[]).finish(vec![], &mut module.funcs);
    let local = module.locals.add(ValType::I32);
    let run = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[])
        .finish(vec![local], &mut module.funcs);
    let function = module.funcs.get_mut(run).kind.unwrap_local_mut();
    write_body(
        &mut function.builder_mut().func_body(),
        &Parts { argument: local, memory, callee, run },
    );
    module.exports.add("run", run);
    add(&mut module).unwrap();
    output_of(&mut module, &format!("const argument = {argument};{RUNNER}"))
}

/// Writes `do { turn } while (--argument)`.
fn counted_loop(
    body: &mut InstrSeqBuilder,
    parts: &Parts,
    turn: impl FnOnce(&mut InstrSeqBuilder),
) {
    body.loop_(None, |block| {
        let again = block.id();
        turn(block);
        block.local_get(parts.argument).i32_const(1).binop(BinaryOp::I32Sub);
        block.local_tee(parts.argument).br_if(again);
    });
}

fn calling_loop(body: &mut InstrSeqBuilder, parts: &Parts) {
    counted_loop(body, parts, |turn| _ = turn.call(parts.callee));
}

#[test]
fn a_loop_beats_once_for_each_load_of_fuel() {
    assert_eq!(outcome(100 * FUEL, calling_loop), "100");
}

#[test]
fn the_heartbeat_can_end_a_loop() {
    assert_eq!(outcome(i32::MAX, calling_loop), "stopped");
}

#[test]
fn a_loop_that_calls_nothing_is_paid_for_by_the_next_one() {
    let beats = outcome(50 * FUEL, |body, parts| {
        counted_loop(body, parts, |_| {});
        body.i32_const(1).local_set(parts.argument);
        calling_loop(body, parts);
    });
    assert_eq!(beats, "51");
}

#[test]
fn a_loop_that_calls_nothing_traps_when_its_debt_is_too_large() {
    assert_eq!(outcome(i32::MAX, |body, parts| counted_loop(body, parts, |_| {})), "trapped");
}

#[test]
fn the_turns_of_a_loop_are_charged_when_its_function_ends_either_way() {
    for has_return in [false, true] {
        // `run(0)` calls `run` with a count of turns, and then has a turn of its own.
        let beats = outcome(0, |body, parts| {
            let inner = |then: &mut InstrSeqBuilder| {
                counted_loop(then, parts, |_| {});
                if has_return {
                    then.return_();
                }
            };
            let outer = |otherwise: &mut InstrSeqBuilder| {
                otherwise.i32_const(50 * FUEL).call(parts.run);
                otherwise.i32_const(1).local_set(parts.argument);
                calling_loop(otherwise, parts);
            };
            body.local_get(parts.argument).if_else(None, inner, outer);
        });
        assert_eq!(beats, "51");
    }
}

#[test]
fn recursion_with_no_loop_beats() {
    // `run(n)` calls `run(n - 1)` twice, which makes 2^(n + 1) - 1 calls in all.
    let beats = outcome(16, |body, parts| {
        let twice = |then: &mut InstrSeqBuilder| {
            for _ in 0..2 {
                then.local_get(parts.argument).i32_const(1).binop(BinaryOp::I32Sub).call(parts.run);
            }
        };
        body.local_get(parts.argument).if_else(None, twice, |_| {});
    });
    assert_eq!(beats, ((1 << 17) / FUEL).to_string());
}

#[test]
fn filling_memory_costs_by_the_byte() {
    let beats = outcome(11, |body, parts| {
        counted_loop(body, parts, |turn| {
            turn.call(parts.callee);
            turn.i32_const(0).i32_const(0).i32_const(64 * FUEL).memory_fill(parts.memory);
        });
    });
    assert_eq!(beats, "11");
}

#[test]
fn growing_memory_beats_at_once() {
    let beats = outcome(0, |body, parts| _ = body.i32_const(1).memory_grow(parts.memory).drop());
    assert_eq!(beats, "1");
}

#[test]
fn a_module_without_the_import_is_refused() {
    assert_eq!(add(&mut Module::default()), Err("the module imports no heartbeat"));
}
