//! Who is running from whom, as far as a viewer can see it.

use destrier_engine::view::Chase;

use super::{Role, Sight};

/// The verbs by which someone is seen to run.
const RUNNING: [&str; 2] = ["move", "spur"];

impl Sight<'_> {
    /// An order to flee is the GM's secret until the fugitive has acted on it.
    pub fn chases(&self) -> &[Chase] {
        let has_run = |name: &str| {
            let mut own =
                self.game().accounts().rev().filter(|step| step.who.as_deref() == Some(name));
            let last = own.find(|step| step.verb != "pass");
            last.is_some_and(|last| RUNNING.contains(&last.verb.as_str()))
        };
        self.chases
            .get_or_init(|| self.fight().chases(&|name| self.role == Role::Gm || has_run(name)))
    }

    /// How far apart two creatures are, which anyone can see.
    pub fn gap(&self, one: &str, other: &str) -> Option<String> {
        self.fight().gap_between(one, other)
    }
}
