//! The shapes that a value can have, and how each is read however people wrote it.

use serde_json::Value;

use super::node::{Node, Pair, Raw};
use super::{Form, Key, Values, Vocabulary, ranked};
use crate::text::{excerpt, fold, is_hidden, keyword, plain};
use crate::traits::{Effect, TraitWords};
use crate::{InputError, KeyError, Point, limits};

/// The shape of a key's value. Each variant describes the checked value that a ruleset gets.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    /// A number from the first to the second.
    Number(i32, i32),
    Flag,
    /// A string on one line.
    Name,
    /// Any string.
    Text,
    /// One of these strings.
    Word(&'static [&'static str]),
    /// A number that stands alone, or a string such as `"+2"`; neither larger than this.
    Damage(i32),
    /// A number, or a place's name.
    Place,
    /// A place on a plane. See [`Point::of`].
    Point,
    /// A list of `Point`s, each as `[x, y]`.
    Points,
    /// The name of another creature.
    Creature,
    /// A list of `Number`s.
    Numbers(i32, i32),
    /// A list of `Name`s.
    Names,
    /// A list of `Word`s, each at most once.
    Words(&'static [&'static str]),
    /// A list of `Place`s.
    Places,
    /// A list of pairs of `Place`s.
    Links,
    /// A table from `Place`s, as they are written, to values of this shape.
    ByPlace(&'static Shape),
    /// A list of names of weapons, which the ruleset gets as entries too.
    Weapons,
    /// A list of strings such as `"Reach"` and `"Brace 2"`. See [`split_rating`](super::split_rating).
    Tags(&'static Vocabulary),
    /// A table from lower-case names to ranks up to this, or a list of the names alone.
    Ranks(&'static Vocabulary, i32),
    /// A table from lower-case names to `Name`s.
    Labels(&'static Vocabulary),
    /// A list of tables with these keys, their defaults filled in. A bare string is a `name`.
    Tables(&'static [Key]),
    /// A list of pieces of terrain, which are tables with these keys that pass this check.
    Ground(&'static [Key], fn(&Values) -> Result<(), KeyError>),
    /// A list of a trait's effects.
    Effects(&'static TraitWords),
    /// A number up to this, or a table with one for each of these words.
    NumberBy(&'static [&'static str], i32),
}

impl Shape {
    /// Whether it holds several things, so that `none` is an empty one.
    pub fn is_list(self) -> bool {
        use Shape::*;
        !matches!(
            self,
            Number(..)
                | Flag
                | Name
                | Text
                | Word(_)
                | Damage(_)
                | Place
                | Point
                | Creature
                | NumberBy(..)
        )
    }

    /// What it takes, for messages and the manual.
    pub fn describe(self) -> String {
        let any = |words: &[&str]| {
            crate::text::listed(words.iter().map(|word| format!("`{word}`")), "or")
        };
        match self {
            Self::Number(least, most) => format!("a whole number from {least} to {most}"),
            Self::Flag => "`true` or `false`".to_owned(),
            Self::Name | Self::Creature => "a name".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Word(words) => any(words),
            Self::Damage(most) => format!("a number up to {most}, or one with a sign, as `\"+2\"`"),
            Self::Place => "a whole number or a place's name".to_owned(),
            Self::Point => {
                format!("`[x, y]` or just x, in whole numbers within {} of 0", limits::PLACE)
            }
            Self::Points => "a list of places, each as `[x, y]`".to_owned(),
            Self::Ground(..) => "a list of tables, which a file writes as `[[ground]]`".to_owned(),
            Self::Numbers(least, most) => format!("a list of numbers from {least} to {most}"),
            Self::Names | Self::Weapons => "a list of names".to_owned(),
            Self::Words(words) => format!("a list of {}", any(words)),
            Self::Places => "a list of places".to_owned(),
            Self::Links => "a list of pairs of places".to_owned(),
            Self::ByPlace(each) => format!("a table of places, each with {}", each.describe()),
            Self::Tags(Vocabulary { known: [], .. }) => "a list of traits".to_owned(),
            Self::Ranks(Vocabulary { known: [], .. }, most) => {
                format!("a table of numbers from 0 to {most}")
            }
            Self::Effects(_) => "a list of effects".to_owned(),
            Self::NumberBy(words, most) => {
                format!("a whole number from 0 to {most}, or a table of one for {}", any(words))
            }
            Self::Tags(tags) => format!("a list of {}, or others", any(tags.known)),
            Self::Ranks(names, most) => {
                format!("ranks from 0 to {most} in {}, or others", any(names.known))
            }
            Self::Labels(_) => "a table of names".to_owned(),
            Self::Tables(keys) => format!(
                "a list of tables with {}",
                any(&keys.iter().map(|key| key.name).collect::<Vec<_>>())
            ),
        }
    }

    pub fn check(self, key: &str, node: &Node) -> Result<Value, InputError> {
        let checked = match self {
            Self::NumberBy(words, most) => check_number_by(key, node, words, most),
            Self::ByPlace(each) => self.check_by_place(*each, key, node),
            Self::Point => point(node).map(Point::to_value).ok_or_else(|| self.wrong(key, node)),
            _ if self.is_list() => self.check_many(key, node),
            _ => self.check_one(key, node),
        };
        checked.map_err(|error| error.at(node.spot.clone()))
    }

    fn wrong(self, key: &str, node: &Node) -> InputError {
        let found = match &node.raw {
            Raw::Null => "nothing".to_owned(),
            Raw::Flag(flag) => format!("`{flag}`"),
            Raw::Text(text) => excerpt(text),
            Raw::List(items) if matches!(self, Self::Point | Self::Points) => {
                let texts = items.iter().map(|item| match &item.raw {
                    Raw::Text(text) => text,
                    _ => "…",
                });
                excerpt(&format!("[{}]", texts.take(9).collect::<Vec<_>>().join(", ")))
            }
            Raw::List(_) => "a list".to_owned(),
            Raw::Table(_) => "a table".to_owned(),
        };
        node.error(format!("`{key}` must be {}, not {found}", self.describe()))
    }

    fn check_one(self, key: &str, node: &Node) -> Result<Value, InputError> {
        let text = match &node.raw {
            Raw::Text(text) => text.trim(),
            Raw::Flag(flag) if matches!(self, Self::Flag) => return Ok((*flag).into()),
            _ => return Err(self.wrong(key, node)),
        };
        let within = |least: i32, most: i32| {
            whole_number(text).filter(|number| (least..=most).contains(number))
        };
        let value = match self {
            Self::Number(least, most) => within(least, most).map(Value::from),
            Self::Flag => match keyword(text).as_str() {
                "true" | "yes" | "y" | "on" | "1" => Some(true.into()),
                "false" | "no" | "n" | "off" | "0" => Some(false.into()),
                _ => None,
            },
            Self::Word(words) => match words.iter().find(|word| keyword(word) == keyword(text)) {
                Some(word) => Some((*word).into()),
                None => {
                    let error = InputError::new(format!("`{key}` can't be {}", excerpt(text)));
                    return Err(error.suggest(text, words.iter().copied()));
                }
            },
            Self::Damage(most) if text.starts_with(['+', '-', '\u{2212}']) => {
                let signed = within(-most, most)
                    .filter(|_| !text.starts_with(['-', '\u{2212}']) || !node.is_bare_number());
                signed.map(|number| format!("{number:+}").into())
            }
            Self::Damage(most) => within(0, most).map(Value::from),
            Self::Place
                if text.parse::<f64>().is_ok_and(f64::is_finite)
                    || whole_number(text).is_some() =>
            {
                return Self::Number(-limits::PLACE, limits::PLACE).check_one(key, node);
            }
            Self::Text if text.chars().count() > limits::TEXT_CHARS => {
                return Err(InputError::new(format!(
                    "`{key}` can have at most {} characters",
                    limits::TEXT_CHARS
                )));
            }
            Self::Text => Some(text.into()),
            _ => Some(name(key, text)?.into()),
        };
        value.ok_or_else(|| self.wrong(key, node))
    }

    fn check_many(self, key: &str, node: &Node) -> Result<Value, InputError> {
        if let Self::Ranks(names, _) | Self::Labels(names) = self
            && let Some(pairs) = pairs(node, matches!(self, Self::Labels(_)))
        {
            return self.check_table(names, key, &pairs);
        }
        let items = match &node.raw {
            Raw::List(items) => items.clone(),
            Raw::Text(text) if matches!(self, Self::Ranks(..)) => {
                split(text).flat_map(ranked).map(|skill| Node::text(skill.name)).collect()
            }
            Raw::Text(text) => split(text).map(Node::text).collect(),
            Raw::Table(_) if matches!(self, Self::Effects(_) | Self::Ground(..)) => {
                vec![node.clone()]
            }
            _ => return Err(self.wrong(key, node)),
        };
        let most = match self {
            Self::Places | Self::Links => limits::ZONES * 4,
            Self::Effects(_) => limits::EFFECTS,
            Self::Ground(..) => limits::PIECES_OF_GROUND,
            _ => limits::ITEMS,
        };
        if items.len() > most {
            return Err(InputError::new(format!("`{key}` holds at most {most} items")));
        }
        let mut values = Vec::new();
        for item in &items {
            let value = self.check_item(key, item).map_err(|error| error.at(item.spot.clone()))?;
            if !(matches!(self, Self::Words(_) | Self::Ranks(..)) && values.contains(&value)) {
                values.push(value);
            }
        }
        Ok(values.into())
    }

    fn check_item(self, key: &str, item: &Node) -> Result<Value, InputError> {
        let text =
            || Self::Name.check(key, item).map(|name| name.as_str().unwrap_or_default().to_owned());
        match (self, &item.raw) {
            (Self::Numbers(least, most), _) => Self::Number(least, most).check(key, item),
            (Self::Words(words), _) => Self::Word(words).check(key, item),
            (Self::Places, _) => Self::Place.check(key, item),
            (Self::Links, Raw::List(ends)) if ends.len() == 2 => Self::Places.check(key, item),
            (Self::Points, Raw::List(_)) if let Some(Point { x, y }) = point(item) => {
                Ok([x, y].into())
            }
            (Self::Ground(keys, check), _) => {
                let form = Form::plain("ground", keys);
                let entry = form.read(item)?;
                form.require_all(&entry)?;
                check(&entry.values).map_err(|error| entry.error(error))?;
                Ok(entry.values.into())
            }
            (Self::Links | Self::Labels(_) | Self::Points, _) => Err(self.wrong(key, item)),
            (Self::Tags(tags), _) => Ok(tags.tag(&text()?)?.into()),
            (Self::Ranks(names, _), _) => {
                let text = text()?;
                Ok(names.name(ranked(&text).next().map_or(&text, |skill| skill.name))?.into())
            }
            (Self::Tables(_), Raw::Text(name)) => {
                self.check_item(key, &Node::of(&serde_json::json!({ "name": name })))
            }
            (Self::Tables(keys), _) => {
                let form = Form::plain("this list", keys);
                let entry = form.read(item)?;
                form.require_all(&entry)?;
                Ok(form.completed(&entry.values).into())
            }
            (Self::Effects(words), _) => {
                let entry = Form::plain("effects", words.effect).read(item)?;
                Effect::read(&entry.values, words, |_| ()).map_err(|error| entry.error(error))?;
                Ok(entry.values.into())
            }
            _ => Ok(text()?.into()),
        }
    }

    fn check_by_place(self, each: Self, key: &str, node: &Node) -> Result<Value, InputError> {
        let pairs = match &node.raw {
            Raw::Table(pairs) => &pairs[..],
            Raw::Text(text) if split(text).next().is_none() => &[],
            _ => return Err(self.wrong(key, node)),
        };
        if pairs.len() > limits::ZONES {
            return Err(InputError::new(format!("`{key}` holds at most {} places", limits::ZONES)));
        }
        let (mut table, mut seen) = (Values::new(), std::collections::HashSet::new());
        for pair in pairs {
            let written = Node { spot: pair.spot.clone(), ..Node::text(&pair.key) };
            let place = Key::spelled(&Self::Place.check(key, &written)?);
            if !seen.insert(fold(&place)) {
                return Err(written.error(format!("`{key}` has {place} twice")));
            }
            table.insert(place, each.check(key, &pair.value)?);
        }
        Ok(table.into())
    }

    fn check_table(
        self,
        names: &Vocabulary,
        key: &str,
        pairs: &[Pair],
    ) -> Result<Value, InputError> {
        if pairs.len() > limits::ITEMS {
            return Err(InputError::new(format!("`{key}` holds at most {} items", limits::ITEMS)));
        }
        let mut table = Values::new();
        let written: Vec<_> = pairs.iter().map(|pair| plain(&pair.key)).collect();
        for pair in pairs {
            let at = |error: InputError| error.at(pair.spot.clone());
            let typed = name(key, &pair.key).map_err(at)?;
            let mut name = names.name(&typed).map_err(at)?;
            // Beside the word that it stands for, a synonym is a skill of its own.
            let is_taken = || table.contains_key(&name) || written.contains(&name);
            if name != plain(&typed) && is_taken() {
                name = fold(&typed);
            }
            let shape =
                if let Self::Ranks(_, most) = self { Self::Number(0, most) } else { Self::Name };
            if table.insert(name.clone(), shape.check(&name, &pair.value)?).is_some() {
                return Err(at(InputError::new(format!("`{name}` is given twice"))));
            }
        }
        Ok(table.into())
    }
}

fn point(node: &Node) -> Option<Point> {
    let number = |node: &Node| match &node.raw {
        Raw::Text(text) => whole_number(text.trim()),
        _ => None,
    };
    let point = match &node.raw {
        Raw::Text(text) => Point::typed(text)?,
        Raw::List(pair) if let [x, y] = &pair[..] => Point::new(number(x)?, number(y)?),
        _ => return None,
    };
    point.is_within_limits().then_some(point)
}

/// Checks a `Shape::NumberBy`. A word that the table leaves out has 0.
fn check_number_by(
    key: &str,
    node: &Node,
    words: &'static [&str],
    most: i32,
) -> Result<Value, InputError> {
    let number = Shape::Number(0, most);
    let is_worded = |pairs: &Vec<Pair>| pairs.iter().any(|pair| !pair.key.is_empty());
    let Some(pairs) = pairs(node, false).filter(is_worded) else { return number.check(key, node) };
    let mut table: Values = words.iter().map(|word| ((*word).to_owned(), 0.into())).collect();
    for pair in &pairs {
        let word = Shape::Word(words)
            .check(key, &Node { spot: pair.spot.clone(), ..Node::text(&pair.key) })?;
        table.insert(word.as_str().unwrap_or_default().to_owned(), number.check(key, &pair.value)?);
    }
    Ok(table.into())
}

impl Node {
    /// A negative number without quotation marks is more likely a mistake than a modifier.
    fn is_bare_number(&self) -> bool {
        self.spot.as_ref().is_some_and(|spot| spot.source.text[spot.span.clone()].starts_with('-'))
    }
}

/// The items of a list that was written as one string.
fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';'])
        .map(str::trim)
        .filter(|item| !item.is_empty() && !item.eq_ignore_ascii_case("none"))
}

/// A table's pairs, also where they were written as `melee 2, riding 1`.
fn pairs(node: &Node, labels: bool) -> Option<Vec<Pair>> {
    let items: Vec<&str> = match &node.raw {
        Raw::Table(pairs) => return Some(pairs.clone()),
        Raw::Text(text) => split(text).collect(),
        Raw::List(items) if !labels && !items.is_empty() => {
            let texts = items.iter().map(|item| match &item.raw {
                Raw::Text(text) => Some(text.as_str()),
                _ => None,
            });
            texts.collect::<Option<_>>()?
        }
        _ => return None,
    };
    let pair =
        |(key, value): (&str, _)| Pair { key: key.into(), spot: None, value: Node::text(value) };
    if labels {
        return items.iter().map(|item| item.split_once([' ', '=', ':']).map(pair)).collect();
    }
    items.into_iter().flat_map(ranked).map(|skill| Some(pair((skill.name, skill.rank?)))).collect()
}

/// Takes `3`, `+3`, `3.0` and a typographer's minus.
pub(crate) fn whole_number(text: &str) -> Option<i32> {
    let text = text.replace('\u{2212}', "-").replace("+ ", "+");
    let digits = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(&text);
    digits.parse().ok()
}

fn name(key: &str, text: &str) -> Result<String, InputError> {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let error = if name.chars().count() > limits::NAME_CHARS {
        format!("has more than {} characters", limits::NAME_CHARS)
    } else if fold(&name).is_empty() {
        "is empty".to_owned()
    } else if name.contains(is_hidden) {
        "has a control character in it".to_owned()
    } else {
        return Ok(name);
    };
    Err(InputError::new(format!("this name in `{key}` {error}")))
}
