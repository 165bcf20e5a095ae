//! Packs a WebAssembly file where it is. This is an example because a second binary in the
//! repository would break `cargo install --git`.

use std::error::Error;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("name the file to pack")?;
    Ok(fs::write(&path, destrier_packer::pack(&fs::read(&path)?)?)?)
}
