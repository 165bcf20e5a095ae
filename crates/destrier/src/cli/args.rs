//! The command line.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use destrier_engine::text::fold;
use destrier_engine::{InputError, Rulebook, TacticsKind, limits};
use destrier_referee::{MOST_TRIALS, book, books};

const FIGHT: &str = "An encounter file, a saved fight, or the name of an example";
const SAVE: &str = "Save the fight in this new file";
const FIRST_STEPS: &str = "With no command it opens the browser table. \
                           `destrier play marta` is a first fight in the terminal.";
const ODDS_USAGE: &str =
    "destrier odds [OPTIONS] <FIGHT> --script <FILE>\n       destrier odds [OPTIONS] --pool <POOL>";
const MOST_THREADS: u64 = 256;

/// A mounted-combat referee for tabletop role-playing games, with exact odds.
#[derive(Debug, Parser)]
#[command(name = "destrier", bin_name = "destrier", version, max_term_width = 100, after_help = FIRST_STEPS)]
pub struct Cli {
    #[command(flatten)]
    pub hosting: Hosting,
    #[command(flatten)]
    pub common: Common,
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Debug, Args)]
#[command(next_display_order = 100)]
pub struct Common {
    /// Print one JSON document, and nothing else, on standard output
    #[arg(long, global = true)]
    pub json: bool,
    /// Seed the dice, so that the same commands give the same rolls
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Whether the computer rolls, or you type in each roll from real dice
    #[arg(long, global = true, value_enum, ignore_case = true, default_value_t)]
    dice: DiceMode,
}

impl Common {
    pub fn typed_dice(&self) -> bool {
        self.dice == DiceMode::Typed
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum DiceMode {
    #[default]
    Rolled,
    Typed,
}

#[derive(Debug, Subcommand)]
pub enum CliCommand {
    /// Open the browser table
    Serve(ServeArgs),
    /// Play a fight in the terminal; without FIGHT, pick a recent one or an example
    Play(FightArgs),
    /// Play a script and print what happened; without one, show the fight as it stands
    Run(RunArgs),
    /// Work out the exact odds of a script or of a dice pool
    #[command(override_usage = ODDS_USAGE)]
    Odds(OddsArgs),
    /// Roll a dice pool
    Roll {
        /// The pool, such as `2y1g2p`, `2 ability 1 difficulty` or `7d10 diff 6`
        #[arg(required = true)]
        pool: Vec<String>,
    },
    /// Simulate many whole fights, and report who wins
    Simulate(SimulateArgs),
    /// Run a knock-out jousting tournament among all the riders in a fight
    Tournament(TournamentArgs),
    /// Rank what a fighter might do this turn
    Advise {
        #[arg(help = FIGHT)]
        fight: PathBuf,
        /// The fighter
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Turn other tools' stat blocks into a catalogue
    Import(ImportArgs),
    /// Check a fight or a catalogue for errors, and list what is in it
    Check {
        #[arg(help = format!("{FIGHT}; or a catalogue"))]
        fight: PathBuf,
    },
    /// Write stat cards and the mounted rules as a page to print
    Print {
        #[arg(help = FIGHT)]
        fight: PathBuf,
        /// The file to write, which may replace an earlier printout [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Copy a damaged saved fight, up to its last undamaged step
    Recover {
        /// The saved fight, which isn't changed
        fight: PathBuf,
        /// The new file to copy it to
        #[arg(long, value_name = "FILE")]
        save: PathBuf,
    },
    /// List the rules, or explain one or a group of them
    Rules(Lookup),
    /// List the weapons, mounts and fighters in the catalogue, or print one
    Catalogue(Lookup),
    /// List the examples, or print the file of one
    Examples {
        /// The example to print
        name: Option<String>,
    },
    /// Write a commented encounter file to start from
    New {
        /// The new file to write [default: standard output]
        file: Option<PathBuf>,
        #[command(flatten)]
        ruleset: RulesetArg,
    },
    /// Make up a named horse, ready to paste into a fight
    Horse(RulesetArg),
    /// Print the JSON Schema of encounter files, for editors
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell that will load it
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Default, Args)]
pub struct ServeArgs {
    #[command(flatten)]
    pub table: FightArgs,
    #[command(flatten)]
    pub hosting: Hosting,
}

#[derive(Debug, Default, PartialEq, Eq, Args)]
pub struct Hosting {
    /// The browser table's port; 0 picks a free one
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Let phones and players on the local network reach the browser table
    #[arg(long)]
    pub lan: bool,
    /// Also accept this host name, for use behind a tunnel or an HTTPS proxy
    #[arg(long, value_name = "NAME")]
    pub host: Vec<destrier_server::HostName>,
    /// Don't open a browser
    #[arg(long)]
    pub no_open: bool,
}

/// A fight that is always saved.
#[derive(Debug, Default, Args)]
pub struct FightArgs {
    #[arg(help = FIGHT)]
    pub fight: Option<PathBuf>,
    #[arg(long, value_name = "FILE", requires = "fight", help = format!("{SAVE}, not in the data folder"))]
    pub save: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct RunArgs {
    #[arg(help = FIGHT)]
    pub fight: PathBuf,
    /// The commands and their answers; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = SAVE)]
    pub save: Option<PathBuf>,
    /// Stop at every question that the script doesn't answer
    #[arg(long)]
    pub ask: bool,
}

#[derive(Debug, Args)]
#[command(group(ArgGroup::new("subject").args(["fight", "pool"]).required(true)))]
pub struct OddsArgs {
    #[arg(help = FIGHT, requires = "script")]
    pub fight: Option<PathBuf>,
    /// The script to work out the odds of; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// A dice pool, such as `2y1g2p` or `7d10 diff 6`
    #[arg(long, num_args = 1.., conflicts_with_all = ["script", "repeat", "budget"])]
    pub pool: Vec<String>,
    /// Play the script round after round, until one side is left
    #[arg(long)]
    pub repeat: bool,
    /// Give exact fractions too
    #[arg(long)]
    pub fractions: bool,
    /// The most states to hold in memory; beyond that, the answer is simulated
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub budget: Option<usize>,
    #[command(flatten)]
    pub outputs: OutputFiles,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    #[arg(help = FIGHT)]
    pub fight: PathBuf,
    /// A script to repeat each round, in place of the built-in tactics
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// `quick` (in character) or `best` (ruthless) for every side, or `SIDE=best` for one; may be
    /// repeated [default: quick]
    #[arg(long, value_name = "TACTICS", value_parser = tactics, conflicts_with = "script")]
    pub tactics: Vec<(Option<String>, TacticsKind)>,
    /// How many fights to play [default: 10000, or 200 with the best tactics]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_TRIALS))]
    pub trials: Option<u64>,
    /// How many threads to use, which changes no result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS))]
    pub threads: Option<usize>,
    /// Simulate each value of a stat or an option, such as `Pikes.count=3..12` or `OPTION=a,b`
    #[arg(long, value_name = "SPEC")]
    pub vary: Option<String>,
    #[command(flatten)]
    pub outputs: OutputFiles,
}

#[derive(Debug, Args)]
pub struct TournamentArgs {
    #[arg(help = FIGHT)]
    pub fight: PathBuf,
    /// Ride with blunted lances
    #[arg(long)]
    pub blunted: bool,
    /// The passes in a bout [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(limits::PASSES)))]
    pub passes: Option<u8>,
    /// Draw the bracket at random, not in the order of the fight's file
    #[arg(long)]
    pub by_lot: bool,
    /// Give each rider's chance of being champion, instead of running the tournament
    #[arg(long)]
    pub odds: bool,
    /// How many tournaments to simulate for --odds [default: 10000]
    #[arg(long, value_name = "N", requires = "odds", value_parser = clap::value_parser!(u64).range(1..=MOST_TRIALS))]
    pub trials: Option<u64>,
    #[arg(long, value_name = "FILE", help = SAVE, conflicts_with = "odds")]
    pub save: Option<PathBuf>,
}

fn tactics(text: &str) -> Result<(Option<String>, TacticsKind), &'static str> {
    let (side, kind) =
        text.rsplit_once('=').map_or((None, text), |(side, kind)| (Some(side.to_owned()), kind));
    Ok((side, TacticsKind::named(&fold(kind)).ok_or("the tactics are `quick` or `best`")?))
}

#[derive(Debug, Args)]
pub struct OutputFiles {
    /// Write the results as an SVG chart; `-` is standard output
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Write the results as a CSV spreadsheet; `-` is standard output
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ImportArgs {
    /// Files or folders of stat blocks, read together; standard input if there are none. With
    /// --template, the spreadsheet to write
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add to this catalogue, instead of printing a new one
    #[arg(long, value_name = "CATALOGUE")]
    pub into: Option<PathBuf>,
    /// Replace the entries that the catalogue has already
    #[arg(long, requires = "into")]
    pub update: bool,
    /// Import only this creature; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Import this creature as a mount; may be repeated
    #[arg(long, value_name = "NAME")]
    pub mount: Vec<String>,
    /// Import every creature as a mount
    #[arg(long)]
    pub mounts: bool,
    /// Write a spreadsheet to fill in and import
    #[arg(long, conflicts_with_all = ["into", "only", "mount", "mounts"])]
    pub template: bool,
    #[command(flatten)]
    pub ruleset: RulesetArg,
}

#[derive(Debug, Args)]
pub struct Lookup {
    /// What to look up
    pub name: Vec<String>,
    #[command(flatten)]
    pub ruleset: RulesetArg,
}

#[derive(Debug, Args)]
pub struct RulesetArg {
    #[arg(long, value_name = "NAME", help = ruleset_help())]
    ruleset: Option<String>,
}

fn ruleset_help() -> String {
    let names = books().into_iter().map(|book| book.name);
    format!("Which rules: {}", destrier_engine::text::listed(names, "or"))
}

impl RulesetArg {
    pub fn chosen(&self) -> Result<Option<&'static Rulebook>, InputError> {
        self.ruleset.as_deref().map(book).transpose()
    }

    pub fn or_all(&self) -> Result<Vec<&'static Rulebook>, InputError> {
        Ok(self.chosen()?.map_or_else(books, |book| vec![book]))
    }

    pub fn or_first(&self) -> Result<&'static Rulebook, InputError> {
        self.or_all()?.first().copied().ok_or_else(|| InputError::new("there is no ruleset"))
    }
}
