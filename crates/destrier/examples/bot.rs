//! A chat bot's core: each line is a command, an answer, or `odds COMMAND`.
//!
//! `cargo run --example bot`, then try `odds Marta charge Spearman` and `Marta charge Spearman`.

use destrier::{Asking, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut fight = Setup::new().asking(Asking::Everything).example("marta")?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let told =
            |steps: Vec<destrier::Step>| steps.iter().map(|step| format!("{step}\n")).collect();
        let reply = match (line.strip_prefix("odds "), fight.question()) {
            (Some(command), _) => fight.odds(command).map(|odds| format!("{odds}\n")),
            (None, Some(_)) if line.is_empty() => fight.roll().map(told),
            (None, Some(_)) => fight.answer(&line).map(told),
            (None, None) => fight.command(&line).map(told),
        };
        print!("{}", reply.unwrap_or_else(|error| format!("{error}\n")));
        if let Some(question) = fight.question() {
            println!("{question}");
        }
    }
    Ok(())
}
