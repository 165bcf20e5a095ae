//! The switches in an encounter's `[options]`.

use destrier_dice::d10::Tens;
use destrier_engine::KeyError;
use destrier_engine::forms::{Values, typed};
use serde::Deserialize;
use serde_json::json;

#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Options {
    #[serde(with = "TensWord")]
    pub tens: Tens,
    pub ones_cancel_harm: bool,
    pub at_speed_penalty: i16,
    pub seat_difficulty: SeatDifficulty,
    pub armour_against_trample: bool,
    pub horses_fear_vampires: i16,
    pub multiple_actions: MultipleActions,
    pub potence: Potence,
    pub celerity_dice: bool,
    pub dodge_with: DodgeWith,
    pub wounded_initiative: bool,
    pub wheeling: bool,
    pub facing: bool,
    pub unit_initiative: bool,
}

#[derive(Deserialize)]
#[serde(remote = "Tens", rename_all = "kebab-case")]
enum TensWord {
    Again,
    Double,
    ExtraDie,
}

destrier_engine::words! {
    SeatDifficulty { Damage "damage", Attack "attack" }
    MultipleActions { Revised "revised", Split "split", Rising "rising" }
    Potence { Successes "successes", Dice "dice" }
    DodgeWith { Dodge "dodge", Athletics "athletics" }
}

impl Options {
    /// Reads the options. The `edition` gives the defaults for those that are left out.
    pub(crate) fn read(given: &Values) -> Result<Self, KeyError> {
        let by_edition = [
            ("tens", json!(["again", "double"])),
            ("multiple_actions", json!(["revised", "split"])),
            ("potence", json!(["successes", "dice"])),
            ("celerity_dice", json!([false, true])),
            ("dodge_with", json!(["dodge", "athletics"])),
            ("wounded_initiative", json!([false, true])),
        ];
        let (edition, mut options) =
            (usize::from(given.get("edition") == Some(&json!("v20"))), given.clone());
        for (key, defaults) in by_edition {
            options.entry(key).or_insert(defaults[edition].clone());
        }
        typed(&options)
    }
}
