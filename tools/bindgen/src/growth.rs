//! Makes the module grow its memory in large steps.
//!
//! Rust's allocator asks for 64 KiB at a time, and each growth costs an engine a new buffer and
//! often a garbage collection. The allocator now gets its pages from a reserve that each growth leaves.

use walrus::ir::{BinaryOp, Call, Instr, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, FunctionBuilder, FunctionId, MemoryId, Module, ValType};

/// The pages that are added beyond what was asked for, which make 1 MiB.
const RESERVE_PAGES: i32 = 16;

/// Replaces each `memory.grow` of `module` with a call that gives the allocator the same answer.
pub fn add_reserve(module: &mut Module) -> walrus::Result<()> {
    let grow = add_grow(module, module.get_memory_id()?);
    for (_, function) in module.funcs.iter_local_mut().filter(|(id, _)| *id != grow) {
        dfs_pre_order_mut(&mut Replacer(grow), function, function.entry_block());
    }
    Ok(())
}

struct Replacer(FunctionId);

impl VisitorMut for Replacer {
    fn visit_instr_mut(&mut self, instruction: &mut Instr, _: &mut walrus::InstrLocId) {
        if instruction.is_memory_grow() {
            *instruction = Call { func: self.0 }.into();
        }
    }
}

/// Adds this function, where `used` counts the pages that the allocator has:
///
/// ```text
/// fn grow(pages) {
///     let lacking = used + pages - memory.size();
///     if lacking > 0 && memory.grow(lacking + RESERVE_PAGES) == -1 { return -1 }
///     replace(&mut used, used + pages)
/// }
/// ```
fn add_grow(module: &mut Module, memory: MemoryId) -> FunctionId {
    let initial = ConstExpr::Value(Value::I32(module.memories.get(memory).initial as i32));
    let used = module.globals.add_local(ValType::I32, true, false, initial);
    let [pages, lacking] = [(); 2].map(|()| module.locals.add(ValType::I32));
    let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[ValType::I32]);
    let mut body = builder.func_body();
    body.block(None, |block| {
        let has_room = block.id();
        block.global_get(used).local_get(pages).binop(BinaryOp::I32Add);
        block.memory_size(memory).binop(BinaryOp::I32Sub).local_tee(lacking);
        block.i32_const(0).binop(BinaryOp::I32LeS).br_if(has_room);
        block.local_get(lacking).i32_const(RESERVE_PAGES).binop(BinaryOp::I32Add);
        block.memory_grow(memory).i32_const(-1).binop(BinaryOp::I32Ne).br_if(has_room);
        block.i32_const(-1).return_();
    });
    body.global_get(used);
    body.global_get(used).local_get(pages).binop(BinaryOp::I32Add).global_set(used);
    builder.finish(vec![pages], &mut module.funcs)
}

#[cfg(test)]
mod tests {
    use super::add_reserve;
    use crate::node::output_of;
    use walrus::{FunctionBuilder, Module, ValType};

    /// Prints each answer of `grow`, with the pages that the memory then has.
    const RUNNER: &str = "
    const { grow, memory } = new WebAssembly.Instance(module).exports;
    const answers = [1, 16, 1, 99, 2].map((n) => `${grow(n)}/${memory.buffer.byteLength >> 16}`);
    console.log(answers.join(' '));";

    #[test]
    fn the_allocator_gets_the_same_pages_from_fewer_growths() {
        let mut module = Module::default();
        let memory = module.memories.add_local(false, false, 2, Some(64), None);
        let pages = module.locals.add(ValType::I32);
        let mut builder = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[ValType::I32]);
        builder.func_body().local_get(pages).memory_grow(memory);
        module.exports.add("grow", builder.finish(vec![pages], &mut module.funcs));
        module.exports.add("memory", memory);
        add_reserve(&mut module).unwrap();
        assert_eq!(output_of(&mut module, RUNNER), "2/19 3/19 19/36 -1/36 20/36");
    }
}
