//! Steps and questions, as far as a viewer may know them.
//!
//! Any line of a chain can give away a figure of anyone in it. So once a hidden creature has a part
//! in one, all that is left of it is what is announced, who passed, a seat's own dice, and what is
//! said to befall its own creatures.

use std::borrow::Cow;

use destrier_engine::report::{Account, Check, Line, Pending, Stakes};
use destrier_engine::text::capitalised;
use destrier_engine::{QuestionKind, Source};

use super::{Role, Sight};

/// Someone whom the table is waiting for.
pub struct Awaited {
    /// With none, the GM.
    pub player: Option<String>,
    pub question: Pending,
}

impl<'a> Sight<'a> {
    /// How many steps stand.
    pub fn depth(&self) -> usize {
        self.game().accounts().len()
    }

    /// The steps from one depth on.
    pub fn steps(&self, from: usize) -> impl Iterator<Item = Cow<'a, Account>> {
        self.game().accounts().skip(from).map(|account| self.account(account))
    }

    /// The last step, after any others that the program played with it.
    pub fn latest(&self) -> Vec<Cow<'a, Account>> {
        let latest = self.game().latest().into_iter().map(|account| self.account(account));
        latest.filter(|account| !account.is_blank()).collect()
    }

    /// The chain that waits for an answer.
    pub fn so_far(&self) -> Option<Cow<'a, Account>> {
        let open = self.game().open()?;
        Some(self.chain(&open.so_far, Some(&open.pending)))
    }

    /// The question that this viewer would answer.
    pub fn question(&self) -> Option<Pending> {
        let question = self.game().question_for(self.role.player());
        Some(self.pending(question.filter(|_| self.role != Role::Onlooker)?))
    }

    /// Tells that question from any other, and stays the same while others answer theirs.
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
        self.chain(account, None)
    }

    /// Whether nobody who is hidden has a part in it.
    fn is_plain(&self, account: &Account, pending: Option<&Pending>) -> bool {
        let checks = || account.checks.iter().chain(pending.map(|pending| &pending.check));
        let mut parties =
            checks().flat_map(|check| check.target.iter().chain([&check.who])).chain(&account.who);
        let lines = checks().flat_map(|check| &check.ledger).chain(&account.ledger);
        let mut texts =
            lines.map(|line| &line.text).chain(&account.warnings).chain([&account.heading]);
        self.role == Role::Gm
            || (parties.all(|name| self.sees(name))
                && !texts.any(|text| self.unseen.iter().any(|name| text.contains(name))))
    }

    /// How a sentence has its verb, unless that is one of the GM's.
    fn deed(&self, account: &Account) -> Option<&'static str> {
        self.usages.iter().find(|usage| usage.verb() == account.verb)?.does
    }

    fn is_whole(&self, account: &Account, is_plain: bool) -> bool {
        self.role == Role::Gm
            || (is_plain && self.role != Role::Onlooker && self.deed(account).is_some())
    }

    fn chain<'b>(&self, account: &'b Account, pending: Option<&Pending>) -> Cow<'b, Account> {
        let is_plain = self.is_plain(account, pending);
        if self.is_whole(account, is_plain) {
            return Cow::Borrowed(account);
        }
        // That a hidden creature soaks at all would tell of its armour.
        let is_told = |check: &&Check| check.stakes != Stakes::Harm || self.sees(&check.who);
        let befalls = |line: &&Line| self.deed(account).is_some() && self.is_of_own(line);
        let announced =
            account.ledger.iter().filter(|line| line.announced || befalls(line)).map(|line| {
                let before = account.checks.iter().take(line.after.unwrap_or(0));
                // An onlooker's page has nothing to tap, not even a rule.
                let rule =
                    if self.role == Role::Onlooker { String::new() } else { line.rule.clone() };
                Line { after: Some(before.filter(is_told).count()), rule, ..line.clone() }
            });
        let checks = account.checks.iter().filter(is_told).map(|check| Check {
            ledger: check
                .ledger
                .iter()
                .filter(|line| line.outcome)
                .filter(befalls)
                .cloned()
                .collect(),
            ..self.check(check, is_plain)
        });
        let mut told =
            Account { checks: checks.collect(), ledger: announced.collect(), ..Account::default() };
        if account.begins_round() {
            told.verb.clone_from(&account.verb);
        } else if account.verb == "initiative" {
            told.heading = capitalised(&account.verb);
        } else if let Some((who, does)) = account.who.as_ref().zip(self.deed(account)) {
            let mut checks = account.checks.iter().chain(pending.map(|pending| &pending.check));
            let target =
                checks.find_map(|check| match (check.check.as_str(), check.target.as_ref()) {
                    ("attack", target) if check.who == *who => target,
                    ("defend" | "receive", _) => Some(&check.who),
                    _ => None,
                });
            if self.is_own(who) {
                (told.command, told.heading) = (account.command.clone(), account.heading.clone());
            } else if let Some(target) = target {
                let does = if account.parts.is_empty() { does } else { "attacks" };
                told.heading = format!("{who} {does} {target}");
            }
        }
        Cow::Owned(told)
    }

    /// Whether a rule's line names one of a seat's creatures, and nobody who is hidden.
    fn is_of_own(&self, line: &Line) -> bool {
        let is_named = |name: &str| {
            line.text.match_indices(name).any(|(at, _)| {
                !line.text[..at].ends_with(char::is_alphanumeric)
                    && !line.text[at + name.len()..].starts_with(char::is_alphanumeric)
            })
        };
        line.source != Source::Gm
            && self.cast.members.iter().any(|member| member.is_own && is_named(member.name()))
            && !self.unseen.iter().any(|name| line.text.contains(name))
    }

    fn check(&self, check: &Check, is_plain: bool) -> Check {
        let Check {
            who, check: word, target, words, hand, faces, result, passed, stakes, by, ..
        } = check.clone();
        let bare = Check { who, check: word, target, stakes, by, ..Check::default() };
        if is_plain || self.is_own(&check.who) {
            return Check { words, hand, faces, result, passed, ..bare };
        }
        let word =
            check.verdict().map_or("rolled", |passed| if passed { "passed" } else { "failed" });
        Check { passed: check.verdict(), result: result.map(|_| word.to_owned()), ..bare }
    }

    fn pending(&self, question: &Pending) -> Pending {
        let Some(open) = self.game().open().filter(|_| self.role != Role::Gm) else {
            return question.clone();
        };
        let is_plain = self.is_plain(&open.so_far, Some(question));
        let mut check = self.check(&question.check, is_plain);
        let owner = self.game().owner_of(question);
        if owner.is_some() && owner == self.role.player() {
            let Pending {
                kind, prompt, options, default, several, chance, mut keypad, menu, ..
            } = question.clone();
            let own = self.game().fight().rollers_changes();
            keypad.changes.retain(|change| own.contains(&change.as_str()));
            check.fields.clone_from(&question.check.fields);
            if self.is_whole(&open.so_far, is_plain) {
                check.ledger.clone_from(&question.check.ledger);
            }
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
        // A choice may be a trait's, and would name it.
        let is_a_test = question.kind == QuestionKind::Roll && check.stakes != Stakes::Harm;
        let is_named =
            is_a_test || (self.sees(&check.who) && question.kind != QuestionKind::Ruling);
        let (prompt, check) = match is_named {
            true => (question.prompt.clone(), check),
            false => (String::new(), Check { who: check.who, ..Check::default() }),
        };
        Pending {
            kind: if is_named { question.kind } else { QuestionKind::Ruling },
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
}
