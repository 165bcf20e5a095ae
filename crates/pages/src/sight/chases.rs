//! Who is running from whom, as far as a viewer can see it.

use destrier_engine::events::Event;
use destrier_engine::report::Account;
use destrier_engine::view::Chase;

use super::{Role, Sight};

impl Sight<'_> {
    /// An order to flee is the GM's secret until the fugitive has acted on it.
    pub fn chases(&self) -> &[Chase] {
        let has_run = |name: &str| {
            let is_his_action =
                |step: &&Account| step.who.as_deref() == Some(name) && !step.events.is_empty();
            let last = self.game().accounts().rfind(is_his_action);
            last.is_some_and(|last| {
                last.events.iter().any(|event| matches!(event, Event::Moved { .. }))
            })
        };
        self.chases
            .get_or_init(|| self.fight().chases(&|name| self.role == Role::Gm || has_run(name)))
    }

    /// How far apart two creatures are, which anyone can see.
    pub fn gap(&self, one: &str, other: &str) -> Option<String> {
        self.fight().gap_between(one, other)
    }
}
