//! Makes the module call its `heartbeat` import at a steady rate of work, whatever code is running,
//! and after it grows its memory.
//!
//! Bun can terminate a worker only while it runs JavaScript, and the import can throw to end work
//! that has run or grown past a limit. No Rust code has to remember to call it.
//!
//! The work that is left until the next beat is the fuel, a global. A function counts the turns of
//! its loops in a local, which an engine keeps in a register, and takes them off the fuel when it
//! beats or returns.

use std::collections::{HashMap, HashSet};
use walrus::ir::{
    BinaryOp, Binop, Call, Const, GlobalGet, GlobalSet, IfElse, Instr, InstrSeq, InstrSeqId,
    LocalGet, LocalSet, LocalTee, Unreachable, Value, Visitor, dfs_in_order,
};
use walrus::{
    ConstExpr, FunctionBuilder, FunctionId, GlobalId, ImportKind, LocalFunction, LocalId, Module,
    ValType,
};

/// The work that may be done between two beats. A turn of a loop costs 1, and so does a call that may recurse.
const FUEL: i32 = 1 << 14;

/// A call slows the loop that holds it, even if it is never made. So an innermost loop that calls
/// nothing runs into debt, which the next other loop pays. It traps at this debt, which is more than
/// any one pass over memory needs.
const MAX_DEBT: i32 = 1 << 29;

/// A bulk copy or fill costs 1 for each 64 bytes.
const BULK_SHIFT: i32 = 6;

/// Adds a meter to every loop, recursive function and bulk memory instruction of `module`.
pub fn add(module: &mut Module) -> Result<(), &'static str> {
    let import = module.imports.iter().find(|import| import.name.contains("heartbeat"));
    let Some(&ImportKind::Function(heartbeat)) = import.map(|import| &import.kind) else {
        return Err("the module imports no heartbeat");
    };
    let fuel = module.globals.add_local(ValType::I32, true, false, ConstExpr::Value(Value::I32(0)));
    let functions: HashMap<FunctionId, FunctionParts> =
        module.funcs.iter_local().map(|(id, function)| (id, FunctionParts::of(function))).collect();
    let pay = add_payment(module, heartbeat, fuel);
    let [turns, length] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let meter = Meter { heartbeat, pay, fuel, turns, length };
    for (id, function) in module.funcs.iter_local_mut() {
        let Some(parts) = functions.get(&id) else { continue };
        let (tight, other): (Vec<_>, Vec<_>) = parts
            .loops
            .iter()
            .partition(|&&turn| FunctionParts::of_block(function, turn).is_flat());
        for &block in &parts.blocks {
            meter.charge_memory(function, block);
        }
        if !parts.loops.is_empty() {
            meter.charge_on_return(function, &parts.blocks);
        }
        for block in other {
            meter.count_turn(function, block, GlobalGet { global: fuel }.into(), meter.beat());
        }
        for block in tight {
            meter.count_turn(function, block, constant(MAX_DEBT), vec![Unreachable {}.into()]);
        }
        if may_recurse(id, &functions) {
            meter.charge_entry(function);
        }
    }
    Ok(())
}

/// Adds `fn pay() { do { fuel += FUEL; heartbeat() } while (fuel < 0) }`.
fn add_payment(module: &mut Module, heartbeat: FunctionId, fuel: GlobalId) -> FunctionId {
    let mut builder = FunctionBuilder::new(&mut module.types, &[], &[]);
    builder.func_body().loop_(None, |turn| {
        let again = turn.id();
        turn.global_get(fuel).i32_const(FUEL).binop(BinaryOp::I32Add).global_set(fuel);
        turn.call(heartbeat).global_get(fuel).i32_const(0).binop(BinaryOp::I32LtS).br_if(again);
    });
    builder.finish(Vec::new(), &mut module.funcs)
}

/// The parts of a function that need a meter.
#[derive(Default)]
struct FunctionParts {
    blocks: Vec<InstrSeqId>,
    loops: Vec<InstrSeqId>,
    callees: Vec<FunctionId>,
    calls_indirectly: bool,
}

impl FunctionParts {
    fn of(function: &LocalFunction) -> Self {
        Self::of_block(function, function.entry_block())
    }

    fn of_block(function: &LocalFunction, block: InstrSeqId) -> Self {
        let mut parts = Self::default();
        dfs_in_order(&mut parts, function, block);
        parts
    }

    fn is_flat(&self) -> bool {
        self.loops.is_empty() && self.callees.is_empty() && !self.calls_indirectly
    }
}

impl<'a> Visitor<'a> for FunctionParts {
    fn start_instr_seq(&mut self, block: &'a InstrSeq) {
        self.blocks.push(block.id());
        for (instruction, _) in &block.instrs {
            match instruction {
                Instr::Loop(turn) => self.loops.push(turn.seq),
                Instr::Call(call) => self.callees.push(call.func),
                Instr::CallIndirect(_) => self.calls_indirectly = true,
                _ => {}
            }
        }
    }
}

/// Every cycle of calls has an indirect one, or is made of functions that reach themselves.
fn may_recurse(function: FunctionId, functions: &HashMap<FunctionId, FunctionParts>) -> bool {
    let (mut reached, mut unvisited) = (HashSet::new(), vec![function]);
    while let Some(caller) = unvisited.pop() {
        let callees = functions.get(&caller).into_iter().flat_map(|parts| &parts.callees);
        unvisited.extend(callees.filter(|&&callee| reached.insert(callee)));
    }
    functions[&function].calls_indirectly || reached.contains(&function)
}

/// Writes the instructions that count work against the fuel.
struct Meter {
    heartbeat: FunctionId,
    pay: FunctionId,
    fuel: GlobalId,
    /// The turns of a function's loops that are not yet taken off the fuel.
    turns: LocalId,
    /// Scratch space for a bulk instruction's last operand.
    length: LocalId,
}

impl Meter {
    /// Writes `fuel -= amount`.
    fn charge(&self, amount: Instr) -> Vec<Instr> {
        let (global, op) = (self.fuel, BinaryOp::I32Sub);
        vec![GlobalGet { global }.into(), amount, Binop { op }.into(), GlobalSet { global }.into()]
    }

    fn charge_turns(&self) -> Vec<Instr> {
        self.charge(LocalGet { local: self.turns }.into())
    }

    /// Writes `fuel -= turns; turns = 0; pay()`.
    fn beat(&self) -> Vec<Instr> {
        let rest =
            [constant(0), LocalSet { local: self.turns }.into(), Call { func: self.pay }.into()];
        self.charge_turns().into_iter().chain(rest).collect()
    }

    /// Starts the block with `if (++turns > limit) action`.
    fn count_turn(
        &self,
        function: &mut LocalFunction,
        block: InstrSeqId,
        limit: Instr,
        action: Vec<Instr>,
    ) {
        let local = self.turns;
        let condition = vec![
            LocalGet { local }.into(),
            constant(1),
            Binop { op: BinaryOp::I32Add }.into(),
            LocalTee { local }.into(),
            limit,
            Binop { op: BinaryOp::I32GtS }.into(),
        ];
        start_with_check(function, block, condition, action);
    }

    /// Starts the function with `if (--fuel < 0) pay()`.
    fn charge_entry(&self, function: &mut LocalFunction) {
        let is_spent = [
            GlobalGet { global: self.fuel }.into(),
            constant(0),
            Binop { op: BinaryOp::I32LtS }.into(),
        ];
        let condition = self.charge(constant(1)).into_iter().chain(is_spent).collect();
        start_with_check(
            function,
            function.entry_block(),
            condition,
            vec![Call { func: self.pay }.into()],
        );
    }

    /// Charges the counted turns on each way out of the function. A branch to its outermost block
    /// would be a third way, which LLVM does not write.
    fn charge_on_return(&self, function: &mut LocalFunction, blocks: &[InstrSeqId]) {
        let charge =
            || self.charge_turns().into_iter().map(|instruction| (instruction, Default::default()));
        for &block in blocks {
            let instructions = &mut function.block_mut(block).instrs;
            if let Some(at) =
                instructions.iter().position(|(instruction, _)| instruction.is_return())
            {
                instructions.splice(at..at, charge());
            }
        }
        function.block_mut(function.entry_block()).instrs.extend(charge());
    }

    fn charge_memory(&self, function: &mut LocalFunction, block: InstrSeqId) {
        let (global, local) = (self.fuel, self.length);
        let instructions = &mut function.block_mut(block).instrs;
        for (instruction, place) in std::mem::take(instructions) {
            let before: Vec<Instr> = match instruction {
                Instr::MemoryCopy(_) | Instr::MemoryFill(_) => vec![
                    LocalTee { local }.into(),
                    GlobalGet { global }.into(),
                    LocalGet { local }.into(),
                    constant(BULK_SHIFT),
                    Binop { op: BinaryOp::I32ShrU }.into(),
                    Binop { op: BinaryOp::I32Sub }.into(),
                    GlobalSet { global }.into(),
                ],
                _ => Vec::new(),
            };
            let grows = matches!(instruction, Instr::MemoryGrow(_));
            let after = grows.then(|| Call { func: self.heartbeat }.into());
            let all = before.into_iter().chain([instruction]).chain(after);
            instructions.extend(all.map(|instruction| (instruction, place)));
        }
    }
}

/// Starts the block with `if (condition) action`.
fn start_with_check(
    function: &mut LocalFunction,
    block: InstrSeqId,
    condition: Vec<Instr>,
    action: Vec<Instr>,
) {
    let builder = function.builder_mut();
    let mut then = builder.dangling_instr_seq(None);
    action.into_iter().for_each(|instruction| _ = then.instr(instruction));
    let consequent = then.id();
    let alternative = builder.dangling_instr_seq(None).id();
    let check = condition.into_iter().chain([IfElse { consequent, alternative }.into()]);
    function
        .block_mut(block)
        .instrs
        .splice(..0, check.map(|instruction| (instruction, Default::default())));
}

fn constant(value: i32) -> Instr {
    Const { value: Value::I32(value) }.into()
}

#[cfg(test)]
mod tests;
