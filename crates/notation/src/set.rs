//! `set`: a key and its new value.

use destrier_encounter::Catalogue;
use destrier_engine::command::{Args, Edit, List, Param, Takes, Usage};
use destrier_engine::forms::{Key, Shape, Values, toml_value};
use destrier_engine::text::keyword;
use destrier_engine::{Id, InputError, Ruleset, traits};

pub const KEY: Param = Param::new("Key", "KEY", Takes::Name(List::Keys));
pub const VALUE: Param = Param::new("Value", "VALUE", Takes::Text(Some(List::Values)))
    .after(&["", "=", "to"])
    .told("to");
pub const OPTION: Param =
    Param::new("Option", "KEY", Takes::Name(List::Options)).after(&["option"]);

pub(crate) const USAGE: Usage = Usage::gm(
    &["set"],
    &[&[Param::WHO, KEY, VALUE], &[OPTION, VALUE]],
    "Change a creature's stats, condition or position, or an option. A number with a sign is added to the creature's current value.",
);

/// The option that a `set` is about, if any, even where someone is called Option.
pub(crate) fn option_in<R: Ruleset>(fight: &R, args: &Args) -> Option<&'static Key> {
    let namesake =
        args.creature(Param::WHO).is_ok_and(|who| fight.roster().sheet(who).key == OPTION.lead());
    R::BOOK.forms.options().key(args.text(if namesake { KEY } else { OPTION })?).ok()
}

pub(crate) fn spell_option(key: &Key, value: &serde_json::Value) -> Args {
    Args::of(OPTION, key.name).with(VALUE, option_text(key, value).as_str())
}

/// The text that reads back as `value`. A name such as `Team 2` has to be written as TOML.
pub fn option_text(key: &Key, value: &serde_json::Value) -> String {
    let plain = Some(Key::spelled(value)).filter(|text| key.typed(text).as_ref() == Ok(value));
    plain.unwrap_or_else(|| toml_value(value).to_string())
}

pub(crate) fn read<R: Ruleset>(
    fight: &R,
    catalogue: &Catalogue,
    who: Id,
    args: &Args,
) -> Result<Edit, InputError> {
    let sheet = fight.roster().sheet(who);
    let form = R::BOOK.forms.of(sheet.kind);
    let typed = args.text(KEY).unwrap_or_default();
    let counter =
        traits::counters(fight, who).into_iter().find(|(name, _)| keyword(name) == keyword(typed));
    let (key, part) = match (form.key_and_part(typed), counter) {
        (Err(_), Some((counter, _))) => (form.key(traits::COUNTERS_LEFT.name)?, Some(counter)),
        (found, _) => found?,
    };
    let text = args.text(VALUE).unwrap_or_default();
    if form.settable().all(|settable| settable.name != key.name) {
        return Err(InputError::new(format!(
            "`{}` is only read when someone joins the fight",
            key.name
        )));
    }
    let signed = signed(text);
    let is_relative = signed.is_some()
        && matches!(
            (&part, key.shape),
            (None, Shape::Number(0.., _) | Shape::NumberBy(..)) | (Some(_), Shape::Ranks(..))
        );
    // Spending or regaining a point changes what is left, and never the stat itself.
    let key = form.left_of(key).filter(|_| is_relative && part.is_none()).unwrap_or(key);
    let value = match (&part, key.shape) {
        _ if is_relative => signed.into(),
        (_, Shape::Number(..) | Shape::Place | Shape::Point | Shape::Numbers(..))
            if text.starts_with('+') =>
        {
            let name = key.name;
            return Err(InputError::new(format!(
                "`{name}` can't be added to; give its new value, with no plus"
            )));
        }
        (None, _) => key.typed(text)?,
        (Some(_), Shape::Words(_)) => Key { shape: Shape::Flag, ..*key }.typed(text)?,
        (Some(part), _) => key.check(&Values::from_iter([(part.clone(), text.into())]).into())?,
    };
    let weapons =
        matches!(key.shape, Shape::Weapons).then(|| catalogue.weapons(&value, &sheet.weapons));
    Ok(Edit { args: args.clone(), key, part, value, is_relative, weapons: weapons.transpose()? })
}

/// Reads a number with a sign, such as `+2` or `- 1`.
fn signed(text: &str) -> Option<i32> {
    let text = text.replace(['\u{2212}', '\u{2013}'], "-");
    let (sign, digits) = text.split_at_checked(1).filter(|(sign, _)| ["+", "-"].contains(sign))?;
    format!("{sign}{}", digits.trim_start()).parse().ok()
}
