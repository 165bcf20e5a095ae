//! Steps and questions, as far as a viewer may know them.
//!
//! A roll or a line can give away a stat of anyone in its step. So once a creature with secret stats
//! has a part in a step, a viewer gets only the step's events, less any harm to that creature, and who
//! passed. A seat also gets its own dice, and the lines that are about its own creatures alone.

use std::borrow::Cow;

use destrier_engine::events::{self, Event};
use destrier_engine::report::{Account, Check, Line, Pending, Stakes};
use destrier_engine::text::capitalised;
use destrier_engine::{Id, QuestionKind};

use super::{Role, Sight};

/// Someone who has a question to answer.
pub struct Awaited {
    /// The player who is asked, or `None` for the GM.
    pub player: Option<String>,
    pub question: Pending,
}

/// What a viewer may know of one creature.
struct Knowledge {
    is_own: bool,
    /// Whether the viewer may know its stats.
    sees_stats: bool,
}

/// Filters one step for one viewer.
struct StepFilter<'a> {
    sight: &'a Sight<'a>,
    account: &'a Account,
    /// Whether nobody whose stats are secret has a part in the step.
    has_no_secrets: bool,
}

/// Divides steps that a [`Sight`] has given into turns, and tells what came of each. A command of
/// the GM's stands alone.
pub fn turns<'s, 'a>(
    steps: &'s [Cow<'a, Account>],
) -> impl Iterator<Item = (&'s [Cow<'a, Account>], String)> {
    let is_one_turn =
        |one: &Cow<Account>, next: &Cow<Account>| one.who.is_some() && one.who == next.who;
    steps.chunk_by(is_one_turn).map(|turn| (turn, events::tell(turn.iter().map(AsRef::as_ref))))
}

impl<'a> Sight<'a> {
    /// Counts the steps that have been played and not undone.
    pub fn depth(&self) -> usize {
        self.game().accounts().len()
    }

    /// The steps from one depth on.
    pub fn steps(&self, from: usize) -> impl Iterator<Item = Cow<'a, Account>> {
        self.game().accounts().skip(from).map(|account| self.account(account))
    }

    /// The last step, after any others that the computer played with it.
    pub fn latest(&self) -> Vec<Cow<'a, Account>> {
        let latest = self.game().latest().into_iter().map(|account| self.account(account));
        latest.filter(|account| !account.is_blank()).collect()
    }

    /// Returns the unfinished step that is waiting for an answer.
    pub fn so_far(&self) -> Option<Cow<'a, Account>> {
        let open = self.game().open()?;
        Some(self.redacted(&open.so_far, Some(&open.pending)))
    }

    /// The question that this viewer would answer.
    pub fn question(&self) -> Option<Pending> {
        let question = self.game().question_for(self.role.player());
        Some(self.pending(question.filter(|_| self.role != Role::Onlooker)?))
    }

    /// Returns a key for this viewer's question, which stays the same while others answer theirs.
    pub fn question_key(&self) -> Option<String> {
        let (open, question) = (self.game().open()?, self.question()?);
        let Check { who, check, stakes, .. } = &question.check;
        let earlier = if *stakes == Stakes::Order { 0 } else { open.answers.len() };
        Some(format!(
            "{}-{earlier}-{}-{check}",
            self.depth(),
            self.cast.get(who).map_or(0, |who| who.number)
        ))
    }

    pub fn awaited(&self) -> Vec<Awaited> {
        let awaited = |question| Awaited {
            player: self.game().owner_of(question).map(String::from),
            question: self.pending(question),
        };
        self.game().owed().map(awaited).collect()
    }

    pub fn may_cancel(&self) -> bool {
        self.role.player().map_or(self.role == Role::Gm, |player| self.game().may_cancel(player))
    }

    pub(super) fn account<'b>(&self, account: &'b Account) -> Cow<'b, Account> {
        self.redacted(account, None)
    }

    fn redacted<'b>(&self, account: &'b Account, pending: Option<&Pending>) -> Cow<'b, Account> {
        if self.role == Role::Gm {
            return Cow::Borrowed(account);
        }
        let known = self.without_the_hidden(account, pending.is_some());
        let pending = pending.filter(|pending| !self.is_of_the_hidden(&pending.check, account));
        let filter = StepFilter::of(self, &known, pending);
        if filter.is_whole() { known } else { Cow::Owned(filter.redacted()) }
    }

    fn pending(&self, question: &Pending) -> Pending {
        let Some(open) = self.game().open().filter(|_| self.role != Role::Gm) else {
            return question.clone();
        };
        if self.is_of_the_hidden(&question.check, &open.so_far) {
            return awaited(QuestionKind::Ruling, String::new(), Check::default());
        }
        let so_far = self.without_the_hidden(&open.so_far, true);
        let mut check = StepFilter::of(self, &so_far, Some(question)).check(&question.check);
        let owner = self.game().owner_of(question);
        if owner.is_some() && owner == self.role.player() {
            let Pending {
                kind, prompt, options, default, several, chance, mut keypad, menu, ..
            } = question.clone();
            let own = self.fight().rollers_changes();
            keypad.changes.retain(|change| own.contains(&change.as_str()));
            check.fields.clone_from(&question.check.fields);
            return Pending {
                kind,
                prompt,
                options,
                default,
                several,
                chance,
                keypad,
                menu,
                check,
            };
        }
        // A choice's prompt could name a secret trait, so it is shown only where the stats are.
        let is_a_test = question.kind == QuestionKind::Roll && check.stakes != Stakes::Harm;
        let is_named =
            is_a_test || (self.sees(&check.who) && question.kind != QuestionKind::Ruling);
        let (prompt, check) = match is_named {
            true => (question.prompt.clone(), Check { ledger: Vec::new(), ..check }),
            false => (String::new(), Check { who: check.who, ..Check::default() }),
        };
        awaited(if is_named { question.kind } else { QuestionKind::Ruling }, prompt, check)
    }
}

/// A question that is someone else's to answer.
fn awaited(kind: QuestionKind, prompt: String, check: Check) -> Pending {
    Pending {
        kind,
        prompt,
        options: Vec::new(),
        default: None,
        several: false,
        chance: None,
        keypad: Default::default(),
        menu: None,
        check,
    }
}

impl<'a> StepFilter<'a> {
    fn of(sight: &'a Sight<'a>, account: &'a Account, pending: Option<&Pending>) -> Self {
        let mut filter = Self { sight, account, has_no_secrets: false };
        let checks = account.checks.iter().chain(pending.map(|pending| &pending.check));
        let rollers = checks.flat_map(|check| filter.participants_in(check));
        let participants = account.participants.iter().map(|one| Some(one.id));
        let has_no_secrets = participants.chain(rollers).all(|id| filter.sees(id));
        filter.has_no_secrets = has_no_secrets && !account.participants.is_empty();
        filter
    }

    /// A creature may have been renamed since, so the name is looked up in the step first.
    fn id_of(&self, name: &str) -> Option<Id> {
        self.account.participant_named(name).or_else(|| Some(self.sight.cast.get(name)?.card.id))
    }

    fn participants_in<'c>(&'c self, check: &'c Check) -> impl Iterator<Item = Option<Id>> + 'c {
        [&check.who].into_iter().chain(&check.target).map(|name| self.id_of(name))
    }

    fn sees(&self, id: Option<Id>) -> bool {
        self.knowledge(id).is_some_and(|known| known.sees_stats)
    }

    fn is_own(&self, id: Option<Id>) -> bool {
        self.knowledge(id).is_some_and(|known| known.is_own)
    }

    /// What a viewer knew of a creature stays known after it has left the fight.
    fn knowledge(&self, id: Option<Id>) -> Option<Knowledge> {
        let (id, sight) = (id?, self.sight);
        if let Some(member) = sight.cast.with_id(id) {
            return Some(Knowledge { is_own: member.is_own, sees_stats: !member.is_secret });
        }
        let absentee = sight.departed().iter().find(|absentee| absentee.id == id)?;
        let player = sight.game().player_of_absentee(absentee);
        let is_own = player.is_some() && player == sight.role.player();
        let is_shown = absentee.side.iter().any(|side| sight.open_fight.is_shown(side));
        Some(Knowledge { is_own, sees_stats: is_own || is_shown })
    }

    /// Whether the step's command is a creature's action, rather than one of the GM's commands.
    fn is_an_action(&self) -> bool {
        self.sight.usages.iter().any(|usage| usage.verb() == self.account.verb && usage.has_actor())
    }

    fn is_whole(&self) -> bool {
        self.has_no_secrets && self.sight.role != Role::Onlooker && self.is_an_action()
    }

    /// Whether a seat may read a line that gives away stats of those whom it is `about`.
    fn may_read(&self, about: impl IntoIterator<Item = Option<Id>>) -> bool {
        let mut about = about.into_iter().peekable();
        self.sight.role != Role::Onlooker
            && about.peek().is_some()
            && about.all(|id| self.has_no_secrets || self.is_own(id))
    }

    fn redacted(&self) -> Account {
        let (account, may_read) =
            (self.account, |about: &[Id]| self.may_read(about.iter().copied().map(Some)));
        // That a creature soaks at all would tell of its armour.
        let is_told =
            |check: &&Check| check.stakes != Stakes::Harm || self.sees(self.id_of(&check.who));
        let lines = account.ledger.iter().filter(|line| line.announced || may_read(&line.about));
        let lines = lines.map(|line| {
            let before = account.checks.iter().take(line.after.unwrap_or(0));
            Line { after: Some(before.filter(is_told).count()), ..line.clone() }
        });
        let is_known = |event: &&Event| event.secret_of().is_none_or(|id| self.sees(Some(id)));
        let mut redacted = Account {
            checks: account.checks.iter().filter(is_told).map(|check| self.check(check)).collect(),
            ledger: lines.collect(),
            warnings: account.warnings.iter().filter(|one| may_read(&one.about)).cloned().collect(),
            events: account.events.iter().filter(is_known).cloned().collect(),
            ..Account::default()
        };
        let named: Vec<_> = redacted.events.iter().flat_map(Event::creatures).collect();
        redacted.add_participants(
            account.participants.iter().filter(|one| named.contains(&one.id)).cloned(),
        );

        if account.begins_round() {
            redacted.verb.clone_from(&account.verb);
        } else if account.verb == "initiative" {
            redacted.heading = capitalised(&account.verb);
        } else if let Some(who) = account.who.as_ref().filter(|_| self.is_an_action()) {
            if self.is_own(self.id_of(who)) {
                (redacted.command, redacted.heading) =
                    (account.command.clone(), account.heading.clone());
            }
            redacted.who = Some(who.clone()).filter(|_| !redacted.is_blank());
        }
        redacted
    }

    fn check(&self, check: &Check) -> Check {
        let Check {
            who,
            check: word,
            target,
            words,
            hand,
            faces,
            result,
            passed,
            stakes,
            by,
            ledger,
            ..
        } = check.clone();
        let bare = Check { who, check: word, target, stakes, by, ..Check::default() };
        if self.has_no_secrets || self.is_own(self.id_of(&check.who)) {
            let ledger =
                if self.may_read(self.participants_in(check)) { ledger } else { Vec::new() };
            return Check { words, hand, faces, result, passed, ledger, ..bare };
        }
        let word =
            check.verdict().map_or("rolled", |passed| if passed { "passed" } else { "failed" });
        Check { passed: check.verdict(), result: result.map(|_| word.to_owned()), ..bare }
    }
}
