//! How much of anything destrier takes. Each is far above real use.

pub const CREATURES: usize = 1_000;
/// Creatures in the whole life of a fight, the removed among them.
pub const CREATURES_EVER: usize = 10_000;
/// The size of an encounter, a catalogue or a script.
pub const FILE_BYTES: usize = 8 << 20;
/// The limits on a map's picture: its file, the pixels along either side, and all its pixels.
pub const PICTURE_BYTES: usize = 30 << 20;
pub const PICTURE_SIDE: u64 = 16_384;
pub const PICTURE_PIXELS: u64 = 150_000_000;
/// The size of an encounter that holds its own picture, in base 64.
pub const FILE_BYTES_WITH_PICTURE: usize = FILE_BYTES + PICTURE_BYTES / 3 * 4;
/// The marks that can start a value in a file. Parsing takes hundreds of bytes for each.
pub const FILE_MARKS: usize = 800_000;
/// The memory for all the entries of a catalogue, by `forms::weight`. `like` can make far more than
/// a file holds.
pub const CATALOGUE_BYTES: usize = 128 << 20;
/// The memory for all the stat blocks that a fight has had, by `forms::weight`.
pub const SHEET_BYTES: usize = 96 << 20;
/// Roughly the steps, rolls, ledger lines and changed creatures in a fight's history.
pub const HISTORY: usize = 600_000;
/// The catalogue files that one encounter lists.
pub const CATALOGUES: usize = 100;
/// Lists and tables inside one another.
pub const NESTING: usize = 16;
pub const NAME_CHARS: usize = 120;
pub const TEXT_CHARS: usize = 10_000;
/// The items of a list, such as a fighter's weapons.
pub const ITEMS: usize = 200;
pub const ZONES: usize = 500;
pub const PIECES_OF_GROUND: usize = 100;
/// The points of all terrain, and the places where its outlines cross.
pub const CORNERS_OF_GROUND: usize = 600;
/// How far a numbered place is from 0.
pub const PLACE: i32 = 1_000_000;
/// Damage, healing or a ruling that the GM types.
pub const AMOUNT: i32 = 9_999;
/// A `+N` or `-N` on a command.
pub const MODIFIER: i32 = destrier_dice::MOST_CHANGE;
pub const PASSES: i32 = 20;
/// The answers under one command.
pub const ANSWERS: usize = 5_000;
/// The definitions that one fight knows.
pub const TRAITS: usize = 5_000;
/// The effects of one trait.
pub const EFFECTS: usize = 20;
/// The traits that `give` puts on one creature.
pub const GIVEN: usize = 50;
/// The highest rank of a built-in rule, and the most uses in a limit.
pub const RANK: i32 = 99;
/// The value of a counter, and the rank of a trait.
pub const COUNTER: i32 = 999;
/// How long a given trait lasts.
pub const ROUNDS: i32 = 200;
/// How many times an effect can be paid for at once.
pub const TIMES: i32 = 20;
/// The highest rank that a trait for the next check can stack up to.
pub const STACK: u16 = 10;

/// The most Wounds that a creature can have, so that a file can always hold them.
pub const TALLY: u32 = 1_000_000;
/// How many spurs are counted for a mount. More would make no difference to a roll.
pub const SPURS: u8 = 10;
