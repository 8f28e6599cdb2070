//! Makes the module call its `heartbeat` import at a steady rate of work, whatever code is running,
//! and after it grows its memory.
//!
//! Bun can terminate a worker only while it runs JavaScript, and the import can throw to end work
//! that has run or grown past a limit. No Rust code has to remember to call it.

use std::collections::{HashMap, HashSet};
use walrus::ir::{
    BinaryOp, Binop, Call, Const, GlobalGet, GlobalSet, IfElse, Instr, InstrSeq, InstrSeqId,
    LocalGet, LocalTee, Unreachable, Value, Visitor, dfs_in_order,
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
    let meter = Meter { heartbeat, fuel, length: module.locals.add(ValType::I32) };
    for (id, function) in module.funcs.iter_local_mut() {
        let Some(parts) = functions.get(&id) else { continue };
        let (tight, other): (Vec<_>, Vec<_>) = parts
            .loops
            .iter()
            .partition(|&&turn| FunctionParts::of_block(function, turn).is_flat());
        for &block in &parts.blocks {
            meter.charge_memory(function, block);
        }
        let entry = may_recurse(id, &functions).then(|| function.entry_block());
        for block in other.into_iter().chain(entry) {
            meter.charge_turn(function, block, 0, Call { func: pay }.into());
        }
        for block in tight {
            meter.charge_turn(function, block, -MAX_DEBT, Unreachable {}.into());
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
    fuel: GlobalId,
    /// Scratch space for a bulk instruction's last operand.
    length: LocalId,
}

impl Meter {
    /// Starts the block with `if (--fuel < floor) action`.
    fn charge_turn(
        &self,
        function: &mut LocalFunction,
        block: InstrSeqId,
        floor: i32,
        action: Instr,
    ) {
        let builder = function.builder_mut();
        let consequent = builder.dangling_instr_seq(None).instr(action).id();
        let alternative = builder.dangling_instr_seq(None).id();
        let global = self.fuel;
        let check: [Instr; 8] = [
            GlobalGet { global }.into(),
            constant(1),
            Binop { op: BinaryOp::I32Sub }.into(),
            GlobalSet { global }.into(),
            GlobalGet { global }.into(),
            constant(floor),
            Binop { op: BinaryOp::I32LtS }.into(),
            IfElse { consequent, alternative }.into(),
        ];
        function
            .block_mut(block)
            .instrs
            .splice(..0, check.map(|instruction| (instruction, Default::default())));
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

fn constant(value: i32) -> Instr {
    Const { value: Value::I32(value) }.into()
}

#[cfg(test)]
mod tests;
