//! Puts the functions of a WebAssembly module in an order that compresses well.
//!
//! Each rule is compiled once for every table, so the site's engine has many functions that are
//! nearly alike. Gzip looks back only 32 KB, and finds them only if they are side by side.
//!
//! Internal to destrier. `site/build` runs it.

mod likeness;

use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// The same module, with its functions in another order.
pub fn pack(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported +=
                        usize::from(matches!(import?.ty, TypeRef::Func(_) | TypeRef::FuncExact(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let order = likeness::order(&bodies);
    let mut numbers = Vec::from_iter(0..(imported + order.len()) as u32);
    for (place, body) in order.iter().enumerate() {
        numbers[imported + body] = (imported + place) as u32;
    }
    let mut packed = Module::new();
    Reordering { order, numbers }.parse_core_module(&mut packed, Parser::new(0), module)?;
    Ok(packed.finish())
}

struct Reordering {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    /// The new number of each function. Those that it imports come first, and keep theirs.
    numbers: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.numbers.get(old as usize).copied().unwrap_or(old))
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in &self.order {
            functions.function(types[*old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in self.order.clone() {
            self.parse_function_body(code, bodies[old].clone())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, TypeSection, ValType,
    };

    use super::*;

    /// Each function is known by its own number, which is in its body and its name. It has one of
    /// two runs of code and one of two types, and calls the function before it.
    fn module(order: [u32; 4]) -> Vec<u8> {
        let index =
            |own| order.iter().position(|it| *it == own).map_or(0, |place| place as u32 + 1);
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        imports.import("host", "tell", EntityType::Function(0));
        let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
        for own in order {
            let mut body = Function::new([]);
            for step in 0..100 {
                body.instructions().i64_const(step * i64::from(own % 2 * 1_000 + 7)).drop();
            }
            body.instructions().i32_const(own as i32).call(index(own - 1)).return_().end();
            functions.function(own % 2);
            code.function(&body);
        }
        let mut exports = ExportSection::new();
        for own in 1..=4 {
            exports.export(&own.to_string(), ExportKind::Func, index(own));
        }
        let mut module = Module::new();
        module.section(&types).section(&imports).section(&functions).section(&exports);
        module.section(&code);
        module.finish()
    }

    #[test]
    fn functions_that_are_alike_come_together_and_keep_their_types_names_and_calls() {
        assert_eq!(pack(&module([1, 2, 3, 4])).unwrap(), module([1, 3, 2, 4]));
    }

    #[test]
    fn a_file_that_is_cut_short_is_refused() {
        assert!(pack(&module([1, 2, 3, 4])[..200]).is_err());
    }
}
