//! Printing a command and reading it again gives the same command, whatever the names.

use destrier_encounter::set_up;
use destrier_engine::command::Command;
use destrier_engine::{Ruleset, SourceText};
use destrier_notation::{Printer, parse};
use destrier_referee::{Game, Opening, books};

use crate::random_player::RandomPlayer;
use crate::study;

/// Names are made of these, so that they run into one another and into the language's own words.
const WORDS: &str = "Ann Ann Ann Guard Guard 2 -1 attack pass with force note joust to away from \
    at side moving using action (Knight) O'Hara 'tis #3 a:b \u{201c}Bold\u{201d} Sword,";

fn name(player: &mut RandomPlayer) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    (0..=player.0.below(3)).map(|_| player.pick(&words)).collect::<Vec<_>>().join(" ")
}

/// An example in which everyone has been given such a name.
fn awkward_fight(example: &str, player: &mut RandomPlayer) -> Game {
    let mut game = Opening::default().example(example).unwrap().game;
    for card in game.fight().cards() {
        let rename = format!("set \"{}\" name to {}", card.name, name(player));
        drop(game.obey(&destrier_notation::Instruction::new(rename), Default::default()));
    }
    Opening::default().text(&SourceText::new("renamed", game.export())).unwrap().game
}

fn reads_back<R: Ruleset>() -> &'static str {
    let mut count = 0;
    for (example, seed) in R::BOOK.examples.iter().cycle().zip(0..30) {
        let player = &mut RandomPlayer::new(seed);
        let game = awkward_fight(example.name, player);
        let (fight, catalogue) =
            (set_up::<R>(game.encounter()).unwrap(), &game.encounter().catalogue);
        let ids: Vec<_> = fight.roster().ids().collect();
        let mut commands: Vec<Command<R>> = Vec::new();
        for _ in 0..8 {
            let [who, target] = [(); 2].map(|()| player.0.pick(&ids).copied());
            let plans = [target, None].map(|target| fight.plans(who.unwrap(), target)).concat();
            commands.extend(plans.into_iter().flat_map(|plan| plan.commands));
        }
        let mut lines: Vec<_> = (0..60).map(|_| player.command(&game)).collect();
        lines.push(format!("note \"{}\"", name(player).replace(['\u{201c}', '\u{201d}'], "")));
        lines.extend((0..20).map(|_| player.around_a_fight(&game)));
        commands.extend(
            lines.iter().flat_map(|line| parse(&fight, catalogue, line, false)).map(|read| read.0),
        );

        let printer = Printer::new(&fight);
        for (command, loose) in
            commands.iter().flat_map(|command| [(command, false), (command, true)])
        {
            let line = printer.command(command);
            let (read, _) = parse(&fight, catalogue, &line, loose)
                .unwrap_or_else(|error| panic!("{line}: {error}"));
            assert_eq!(
                (read.forced, format!("{:?}", read.kind)),
                (command.forced, format!("{:?}", command.kind)),
                "{line}"
            );
            count += 1;
        }
    }
    assert!(count > 3000, "{count}");
    R::BOOK.name
}

#[test]
fn a_printed_command_reads_back_as_itself_whatever_the_names() {
    let tried = [reads_back::<destrier_stable::Fight>(), reads_back::<destrier_dark_ages::Fight>()];
    assert!(books().iter().map(|book| book.name).eq(tried));
}

#[test]
fn a_plan_means_what_it_says_beside_a_name_that_goes_on_like_it() {
    let plans = |third: &str| {
        let file = format!(
            "ruleset = 'dark-ages'
             fighter = [
               {{ name = 'Ann', like = 'Sergeant', side = 'a', weapons = ['Short Bow'], at = 0 }},
               {{ name = 'Guard', like = 'Sergeant', side = 'b', at = 62 }},
               {{ name = '{third}', like = 'Sergeant', side = 'b', at = -900 }},
             ]"
        );
        let game = Opening::default().text(&SourceText::new("fight", file)).unwrap().game;
        let plans = study(&game)
            .choices("Ann", Some("Guard"), destrier_referee::Weighing::FULL)
            .unwrap()
            .plans;
        for plan in plans.iter().filter(|plan| plan.refusal.is_none()) {
            let headings = plan.commands.iter().map(|line| {
                game.fight().read(&game.encounter().catalogue, line, false).unwrap().title.heading
            });
            assert!(
                headings.clone().all(|heading| !heading.ends_with(third)),
                "{:?}",
                plan.commands
            );
        }
        plans.into_iter().map(|plan| (plan.label, plan.hit)).collect::<Vec<_>>()
    };
    let usual = plans("Wat");
    assert!(
        usual.iter().any(|(label, hit)| label.starts_with("Close in and shoot") && hit.is_some())
    );
    assert_eq!(plans("Guard 2"), usual);
    assert_eq!(plans("Ann attack"), usual);
}

#[test]
fn a_command_is_headed_by_a_sentence() {
    let heading = |example, line| {
        let game = Opening::default().example(example).unwrap().game;
        game.fight().read(&game.encounter().catalogue, line, false).unwrap().title.heading
    };
    assert_eq!(
        heading("marta", "force marta charge \"spearman\" +1 boon"),
        "Marta charges Spearman (+1 boon, forced)"
    );
    assert_eq!(
        heading("marta", "Marta move away Spearman 2"),
        "Marta moves away from Spearman by 2"
    );
    assert_eq!(
        heading("marta", "Marta stand using action"),
        "Marta stands up in place of an action"
    );
    assert_eq!(
        heading("joust", "joust Isaude Gervase blunted"),
        "Joust between Isaude and Gervase with blunted lances"
    );
}
